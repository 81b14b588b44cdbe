#pragma once

#include "core/base/control.hpp"
#include "core/tensor/tensor.hpp"

#include <functional>

namespace ti {

class MetadataList;

/// One tensor in a file, listed without loading its data.
struct Entry {
    using Loader = std::function<Tensor(const Control&)>;

    std::string name; ///< Nested names are joined with dots. Empty for a file's only, unnamed tensor.
    DType dtype = DType::UInt8;
    Shape shape;
    std::optional<std::string> device;
    std::string problem; ///< Why the tensor cannot be loaded, if that is already known from listing it.
    Loader load;
    bool partOfAnother = false; ///< Another entry includes these values, as a TIFF series includes its pages.
    /// The torchvision type that the file records, such as "BoundingBoxes XYXY" or "Mask". Otherwise it is empty.
    std::string description;
    /// One TIFF letter for each axis (T, Z, C, S, Y or X) if the file names the axes. Otherwise it is empty.
    std::string axisLetters;
    /// In a pickle, the name of the dict or of the outermost torch module that holds the tensor. It cannot be derived
    /// from `name`, because a state dict's keys contain dots too.
    std::string owner;

    [[nodiscard]] static Entry of(std::string name, const Tensor& tensor);
    [[nodiscard]] static Entry lazy(std::string name, DType dtype, Shape shape, Loader load);
    [[nodiscard]] static Entry unreadable(std::string name, std::string problem);

    /// The tensor will carry this note when it is loaded.
    void addNote(std::string note);
};

/// The options that a format's reader gets along with the bytes.
struct FormatHints {
    std::optional<DType> dtype;       ///< The dtype to use for NumPy's `V1`, which stands for several types.
    Control control;                  ///< Controls only the listing. A loader is given its own `Control`.
    MetadataList* metadata = nullptr; ///< If set, receives the strings and numbers stored with the tensors.
};

using Entries = std::vector<Entry>;

/// Appends an entry, and rejects a file with more than the limit.
void append(Entries& entries, Entry entry);
/// Allocates memory for a decoded tensor. Rejects a size over the limit before allocating.
[[nodiscard]] Buffer decodeBuffer(DType dtype, const Shape& shape);

} // namespace ti
