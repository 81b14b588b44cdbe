#pragma once

#include "core/tensor/tensor.hpp"

namespace ti {

enum class YuvFormat : std::uint8_t { Nv12, Nv21, I420 };

[[nodiscard]] std::string_view nameOf(YuvFormat format);
[[nodiscard]] std::optional<YuvFormat> findYuvFormat(std::string_view name);

/// How to read bytes that have no header. What is left open is guessed.
struct DumpSpec {
    std::optional<DType> dtype;
    Shape shape; ///< (height, width) for YUV.
    Index offset = 0;
    Index rowStride = 0; ///< Bytes from one row to the next; 0 if rows are packed.
    bool bigEndian = false;
    std::optional<YuvFormat> yuv;
    /// Mention bytes that the shape leaves over, rather than refuse them.
    bool allowLeftover = false;
    /// Guess even though the file's name does not say that it is a dump.
    bool forced = false;

    /// From a dtype's or a YUV format's name.
    void setType(std::string_view name);
    [[nodiscard]] bool isComplete() const { return (dtype || yuv) && !shape.empty(); }
    [[nodiscard]] std::string description() const;
    /// Needs a shape.
    [[nodiscard]] Index width() const;
    /// The shape at another width, with as many rows as a file of `fileBytes` then holds. Needs two axes or more.
    [[nodiscard]] Shape shapeAtWidth(Index newWidth, Index fileBytes) const;
    bool operator==(const DumpSpec&) const = default;
};

/// Reads "1,3,224,224", "(1, 3, 224, 224)" or "1x3x224x224".
[[nodiscard]] Shape parseShape(std::string_view text);

/// Reads as told; `spec` must be complete. YUV is converted to RGB.
[[nodiscard]] Tensor readDump(const Bytes& bytes, const DumpSpec& spec);

} // namespace ti
