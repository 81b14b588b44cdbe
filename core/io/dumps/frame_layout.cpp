#include "core/io/dumps/frame_layout.hpp"

#include "core/base/error.hpp"
#include "core/base/number_text.hpp"

#include <algorithm>

namespace ti {
namespace {

using Packing = YuvInfo::Packing;

/// The alignments that cameras, codecs and GPUs use for rows (in bytes) and for planes (in rows).
constexpr std::array<Index, 9> kRowAlignments{1, 4, 8, 16, 32, 64, 128, 256, 512};
constexpr std::array<Index, 4> kPlaneAlignments{1, 16, 32, 64};
/// Android's YV12 aligns the chroma rows separately.
constexpr Index kYv12ChromaAlignment = 16;

Index alignedUp(Index size, Index alignment) {
    return ceilDiv(size, alignment) * alignment;
}

FrameLayout withPadding(FrameLayout layout, Index stride, Index planeHeight) {
    layout.stride = stride;
    layout.chromaStride = infoOf(layout.format).packing == Packing::Planar ? stride / 2 : stride;
    layout.planeHeight = planeHeight;
    return layout;
}

/// The stated layout, followed by variants with each usual alignment for whichever padding the user did not state.
std::vector<FrameLayout> usualLayouts(const FrameLayout& stated, const DumpSpec& spec) {
    std::vector<FrameLayout> layouts{stated};
    for (const Index rows : std::span(kPlaneAlignments).first(spec.planeHeight > 0 ? 1 : kPlaneAlignments.size())) {
        for (const Index bytes : std::span(kRowAlignments).first(spec.rowStride > 0 ? 1 : kRowAlignments.size())) {
            FrameLayout layout =
                withPadding(stated, alignedUp(stated.stride, bytes), alignedUp(stated.planeHeight, rows));
            layout.paddingInferred = true;
            layouts.push_back(layout);
            if (layout.format != YuvFormat::Yv12)
                continue;
            layout.chromaStride = alignedUp(layout.chromaStride, kYv12ChromaAlignment);
            layouts.push_back(layout);
        }
    }
    return layouts;
}

/// The number of frames in `size` bytes, or 0 if that is not a whole number.
Index framesIn(Index size, const FrameLayout& layout) {
    if (size % layout.frameBytes() == 0)
        return size / layout.frameBytes();
    // A single frame may end with its last sample, or with that sample's row.
    const FramePlane last = std::ranges::max(layout.planes(), {}, &FramePlane::offset);
    const Index endOfRow = layout.leastBytes() + last.rowStep - last.columns * last.step;
    return size == layout.leastBytes() || size == endOfRow ? 1 : 0;
}

/// The mean gap between a plane's samples and those `lag` bytes further on, which is at most a row.
double neighbourGap(const Bytes& data, const FrameLayout& layout, const FramePlane& plane, Index lag) {
    constexpr Index kPairs = 1024;
    const Index rows = plane.rows - 1;
    const Index columns = plane.columns - 1;
    Index sum = 0;
    for (Index pair = 0; pair < kPairs && rows > 0 && columns > 0; ++pair) {
        const Index place = scatter(pair, rows * columns);
        const Index frame = pair % layout.frames * layout.frameBytes();
        const std::uint8_t* sample = data.octets() + frame + plane.at(place / columns, place % columns);
        sum += std::abs(sample[0] - sample[lag]);
    }
    return static_cast<double>(sum) / kPairs;
}

/// The mean gap between vertical neighbours. A wrong stride or a wrong plane offset makes it large.
double verticalGap(const Bytes& data, const FrameLayout& layout) {
    double sum = 0;
    for (const FramePlane& plane : layout.planes())
        sum += neighbourGap(data, layout, plane, plane.rowStep);
    return sum;
}

/// Whether the luma's rows are unrelated to each other, as when a size fits only by chance.
bool looksSheared(const Bytes& data, const FrameLayout& layout) {
    // At its true stride, an image is clearly smoother straight down than at a slant of this many pixels.
    constexpr Index kSlant = 8;
    constexpr double kSmootherThanSlant = 0.85;
    // Noise and flat images fail that test. But their vertical gap is close to the horizontal one, or is only a few
    // levels.
    constexpr double kRougherDownwards = 1.5;
    constexpr double kFlatLevels = 4;
    const FramePlane luma = layout.planes()[0];
    const auto gapAt = [&](Index lag) { return neighbourGap(data, layout, luma, lag); };
    if (gapAt(luma.rowStep) <= kSmootherThanSlant * gapAt(luma.rowStep - std::min(kSlant, luma.columns) * luma.step))
        return false;
    // If both the padding and the frame count are guessed, so many sizes fit that the strict test above must pass.
    if (layout.paddingInferred && layout.frames > 1)
        return true;
    return gapAt(luma.rowStep) > std::max(kRougherDownwards * gapAt(luma.step), kFlatLevels);
}

/// A row or a column of luma.
struct Line {
    const std::uint8_t* first;
    Index step;
    Index length;

    [[nodiscard]] double gapTo(Index offset) const {
        double sum = 0;
        for (Index at = 0; at < length; ++at)
            sum += std::abs(first[at * step] - first[at * step + offset]);
        return sum;
    }

    /// Whether the line `offset` bytes further on continues the image. Chroma and filler bytes are no closer to this
    /// line than its own mean is.
    [[nodiscard]] bool continuesAt(Index offset) const {
        constexpr double kNearerThanMean = 0.5;
        double mean = 0;
        for (Index at = 0; at < length; ++at)
            mean += first[at * step] / static_cast<double>(length);
        double fromMean = 0;
        for (Index at = 0; at < length; ++at)
            fromMean += std::abs(first[at * step] - mean);
        return gapTo(offset) < kNearerThanMean * fromMean;
    }

    /// Whether the `count` lines after this one, which are `across` bytes apart, are more of the image rather than
    /// padding.
    [[nodiscard]] bool hasImageBeyond(Index across, Index count) const {
        // A codec fills up its last block with whatever is cheap to encode.
        constexpr Index kBlock = 16;
        // Padding that repeats the edge stays close to the edge's values, whereas an image drifts away from them.
        constexpr double kDrift = 2;
        return count > kBlock && continuesAt(across) && gapTo(count * across) > kDrift * gapTo(across);
    }
};

/// Whether the image continues past its stated size, which means that the stated size is too small.
bool continuesPast(const Bytes& data, const FrameLayout& layout) {
    const FramePlane luma = layout.planes()[0];
    const auto row = [&](Index y) { return Line{data.octets() + luma.at(y, 0), luma.step, luma.columns}; };
    if (!infoOf(layout.format).isInterleaved() && row(layout.planeHeight - 1).continuesAt(layout.stride))
        return true;
    // The last row may end with its last sample.
    const Line lastColumn{data.octets() + luma.at(0, luma.columns - 1), luma.rowStep, luma.rows - 1};
    const Index rowsOfPadding = infoOf(layout.format).isInterleaved() ? 0 : layout.planeHeight - layout.height;
    const Index columnsOfPadding = layout.stride / luma.step - layout.width;
    if (!layout.paddingInferred)
        return false;
    return lastColumn.hasImageBeyond(luma.step, columnsOfPadding) ||
           row(layout.height - 1).hasImageBeyond(layout.stride, rowsOfPadding);
}

} // namespace

FrameLayout FrameLayout::packed(YuvFormat format, Index height, Index width) {
    return withPadding({format, height, width}, infoOf(format).isInterleaved() ? 2 * width : width, height);
}

FrameLayout FrameLayout::fitting(const Bytes& data, const DumpSpec& spec, YuvFormat format) {
    const bool interleaved = infoOf(format).isInterleaved();
    const bool isImageSize = spec.shape.size() == 2 && elementCount(spec.shape) != 0;
    const bool suitsChroma = isImageSize && spec.shape[1] % 2 == 0 && (interleaved || spec.shape[0] % 2 == 0);
    if (!suitsChroma)
        reject("{} needs a shape of {} height and an even width, not {}", nameOf(format), interleaved ? "a" : "an even",
               shapeText(spec.shape));
    const Index height = spec.shape[0];
    const Index width = spec.shape[1];
    if (spec.planeHeight != 0 && spec.planeHeight < height)
        reject("a plane height of {} rows is less than the {} of the image", spec.planeHeight, height);
    // Rejects a size that is too large at the largest alignment, so that no size below can overflow.
    static_cast<void>(elementCount({std::max(width, spec.rowStride), std::max(height, spec.planeHeight),
                                    kRowAlignments.back(), kPlaneAlignments.back()}));
    const FrameLayout unpadded = packed(format, height, width);
    const FrameLayout stated =
        withPadding(unpadded, spec.strideFor(unpadded.stride), std::max(height, spec.planeHeight));
    if (data.size() >= stated.leastBytes() && data.size() <= stated.frameBytes())
        return stated;

    // Two unpadded frames may be as large as one padded frame, so the pixels decide. A later layout must be clearly
    // smoother to win.
    constexpr double kClearlySmoother = 0.9;
    std::optional<FrameLayout> best;
    for (FrameLayout layout : usualLayouts(stated, spec)) {
        layout.frames = framesIn(data.size(), layout);
        if (layout.frames == 0 || looksSheared(data, layout) || continuesPast(data, layout))
            continue;
        if (!best || verticalGap(data, layout) < kClearlySmoother * verticalGap(data, *best))
            best = layout;
    }
    if (!best)
        spec.requireSize(data.size(), stated.leastBytes(), stated.frameBytes());
    return best.value_or(stated);
}

std::array<FramePlane, 3> FrameLayout::planes() const {
    const YuvInfo& info = infoOf(format);
    FramePlane luma{0, stride, 1, height, width};
    FramePlane first{stride * planeHeight, chromaStride, 1, height / 2, width / 2};
    Index toSecond = chromaStride * ceilDiv(planeHeight, 2);
    if (info.packing == Packing::SemiPlanar) {
        first.step = 2;
        toSecond = 1;
    } else if (info.packing == Packing::Interleaved) {
        luma = {info.chromaBeforeLuma ? 1 : 0, stride, 2, height, width};
        first = {1 - luma.offset, stride, 4, height, width / 2};
        toSecond = 2;
    }
    FramePlane second = first;
    second.offset += toSecond;
    if (info.vBeforeU)
        std::swap(first, second);
    return {luma, first, second};
}

Index FrameLayout::frameBytes() const {
    const Index luma = stride * planeHeight;
    const Index chromaPlane = chromaStride * ceilDiv(planeHeight, 2);
    switch (infoOf(format).packing) {
    case Packing::SemiPlanar: return luma + chromaPlane;
    case Packing::Planar: return luma + 2 * chromaPlane;
    default: return luma;
    }
}

Index FrameLayout::leastBytes() const {
    Index last = 0;
    for (const FramePlane& plane : planes())
        last = std::max(last, plane.at(plane.rows - 1, plane.columns - 1));
    return last + 1;
}

} // namespace ti
