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
    std::string problem; ///< Why it cannot be loaded, if listing already shows that.
    Loader load;
    bool partOfAnother = false; ///< Another entry holds its values too, as a series does those of a page.
    /// What the file says that it is: "BoundingBoxes XYXY" or "Mask" for torchvision's types. Else empty.
    std::string description;
    /// A letter for each axis, as TIFF has them (T, Z, C, S, Y and X), if the file names them. Else empty.
    std::string axisLetters;
    /// In a pickle, the name of the dict or of the outermost torch module that holds it. A state dict's keys have dots
    /// of their own, so the entry's name does not show this.
    std::string owner;

    [[nodiscard]] static Entry of(std::string name, const Tensor& tensor);
    [[nodiscard]] static Entry lazy(std::string name, DType dtype, Shape shape, Loader load);
    [[nodiscard]] static Entry unreadable(std::string name, std::string problem);

    /// The tensor will carry this note when it is loaded.
    void addNote(std::string note);
};

/// What a reader gets beside the bytes.
struct FormatHints {
    std::optional<DType> dtype;       ///< For NumPy's `V1`, which stands for several types.
    Control control;                  ///< For the listing itself. A loader is given its own.
    MetadataList* metadata = nullptr; ///< Takes the plain values beside the tensors, if they are wanted.
};

using Entries = std::vector<Entry>;

/// Appends an entry, and rejects a file with more than the limit.
void append(Entries& entries, Entry entry);
/// Room for a decoded tensor. Rejects one over the limit before allocating.
[[nodiscard]] Buffer decodeBuffer(DType dtype, const Shape& shape);

} // namespace ti
