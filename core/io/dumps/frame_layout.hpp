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
    Index stride;       ///< Of the luma's rows, in bytes.
    Index chromaStride; ///< Only for 4:2:0.
    Index planeHeight;
    Index frames = 1;
    bool paddingInferred = false;

    /// With no padding.
    [[nodiscard]] static FrameLayout packed(YuvFormat format, Index height, Index width);
    /// As stated, with the padding and the number of frames that the size calls for. Rejects a size that none explains.
    [[nodiscard]] static FrameLayout fitting(const Bytes& data, const DumpSpec& spec, YuvFormat format);

    /// Y, U and V.
    [[nodiscard]] std::array<FramePlane, 3> planes() const;
    [[nodiscard]] Index frameBytes() const;
    /// Without the padding after the last sample, which camera buffers often lack.
    [[nodiscard]] Index leastBytes() const;
};

} // namespace ti
