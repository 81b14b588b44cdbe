#pragma once

#include "core/io/dumps/dump.hpp"

#include <array>

namespace ti {

/// Where the samples of Y, U or V lie in a frame, in bytes.
struct FramePlane {
    Index offset;
    Index rowStep;
    Index step;
    Index rows;
    Index columns;

    [[nodiscard]] Index at(Index row, Index column) const { return offset + row * rowStep + column * step; }
};

/// Where the samples of camera frames lie in a file.
struct FrameLayout {
    YuvFormat format;
    Index height;
    Index width;
    Index stride;       ///< The row stride of the luma, in bytes.
    Index chromaStride; ///< The row stride of the chroma planes. Only 4:2:0 formats use it.
    Index planeHeight;
    Index frames = 1;
    bool paddingInferred = false;

    /// The layout with no padding.
    [[nodiscard]] static FrameLayout packed(YuvFormat format, Index height, Index width);
    /// The layout that `spec` states, with the padding and the number of frames inferred from the data's size. Rejects
    /// a size that no layout explains.
    [[nodiscard]] static FrameLayout fitting(const Bytes& data, const DumpSpec& spec, YuvFormat format);

    /// The Y, U and V planes, in that order.
    [[nodiscard]] std::array<FramePlane, 3> planes() const;
    [[nodiscard]] Index frameBytes() const;
    /// The size of a frame without the padding after its last sample, which camera buffers often omit.
    [[nodiscard]] Index leastBytes() const;
};

} // namespace ti
