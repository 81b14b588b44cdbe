#pragma once

#include "core/io/dumps/yuv_format.hpp"
#include "core/tensor/tensor.hpp"

namespace ti {

/// How to read a raw dump, which has no header. Whatever is left unset is guessed.
struct DumpSpec {
    std::optional<DType> dtype;
    Shape shape; ///< For YUV, the (height, width) of one frame.
    Index offset = 0;
    Index rowStride = 0; ///< Bytes from one row to the next; 0 if rows are packed.
    bool bigEndian = false;
    std::optional<YuvFormat> yuv;
    Index planeHeight = 0;  ///< For YUV: rows from the start of the luma to what follows it; 0 if there is no gap.
    bool fullRange = false; ///< For YUV: black is 0 and white 255, not 16 and 235.
    /// If the shape leaves bytes over, add a note instead of rejecting the file.
    bool allowLeftover = false;
    /// Guess even though the file's name does not say that it is a dump.
    bool forced = false;

    /// Sets `dtype` or `yuv` from the name of a dtype or a YUV format.
    void setType(std::string_view name);
    [[nodiscard]] bool isComplete() const { return (dtype || yuv) && !shape.empty(); }
    /// Whether the user has said that the bytes are to be read as a dump, whatever they look like.
    [[nodiscard]] bool isStated() const { return dtype || yuv || !shape.empty() || offset > 0 || forced; }
    [[nodiscard]] std::string description() const;
    /// The image width. `shape` must be set.
    [[nodiscard]] Index width() const;
    /// The shape with another width, and with as many rows as then fit in a file of `fileBytes`. `shape` must have at
    /// least two axes.
    [[nodiscard]] Shape shapeAtWidth(Index newWidth, Index fileBytes) const;
    /// The bytes from one row to the next. Rejects a stated stride that is shorter than a row.
    [[nodiscard]] Index strideFor(Index rowBytes) const;
    /// Rejects data that is shorter than `least`, or longer than `most` unless `allowLeftover` is set.
    void requireSize(Index size, Index least, Index most) const;
    bool operator==(const DumpSpec&) const = default;
};

/// Reads "1,3,224,224", "(1, 3, 224, 224)" or "1x3x224x224".
[[nodiscard]] Shape parseShape(std::string_view text);

/// Reads the bytes as `spec` describes them, so `spec` must be complete. YUV is converted to RGB.
[[nodiscard]] Tensor readDump(const Bytes& bytes, const DumpSpec& spec);

} // namespace ti
