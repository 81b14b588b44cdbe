#include "core/compare/search/geometry_fit.hpp"

#include "core/meaning/border.hpp"

#include <cmath>

namespace ti {
namespace {

/// Resizing rounds sizes, so two edges within this many of B's pixels count as the same edge.
constexpr double kSameEdge = 1.6;
/// Without a resize, a shift or drift of a single pixel can be detected.
constexpr double kUnderOnePixel = 0.75;
/// Scales that differ by less than one pixel in 250 count as equal.
constexpr double kSameScale = 0.004;
/// How far, in pixels, the fit may miss an edge that lies on a whole pixel.
constexpr double kFitError = 0.1;

struct Interval {
    Index start;
    Index end;
};

/// One axis of a geometry, computed from the registration of the two images without their borders.
struct AxisLayout {
    Interval shared{};
    AxisWarp warp;
    bool cropped = false;

    /// `keepsFrame` means that A's border is part of the image, so the matching border in B is not padding.
    AxisLayout(const AxisFit& fit, Interval contentA, Interval source, Interval contentB, Index sizeB,
               bool keepsFrame) {
        const auto lengthOfA = static_cast<double>(contentA.end - contentA.start);
        const double step = fit.scale * lengthOfA / static_cast<double>(contentB.end - contentB.start);
        const double origin = static_cast<double>(contentA.start - source.start) + fit.shift * lengthOfA -
                              step * static_cast<double>(contentB.start);
        const double first = -origin / step;
        const double last = first + static_cast<double>(source.end - source.start) / step;
        const Interval limit{keepsFrame && contentA.start > source.start ? 0 : contentB.start,
                             keepsFrame && contentA.end < source.end ? sizeB : contentB.end};
        const double same = std::abs(step - 1) < kSameScale ? kUnderOnePixel : kSameEdge;
        const double before = first - static_cast<double>(limit.start);
        const double after = static_cast<double>(limit.end) - last;
        shared = {before > same ? static_cast<Index>(std::ceil(first - kFitError)) : limit.start,
                  after > same ? static_cast<Index>(last + kFitError) : limit.end};
        warp = {origin + step * static_cast<double>(shared.start), step};
        cropped = std::max(std::abs(before), std::abs(after)) > same;
    }
};

} // namespace

std::optional<GeometryFit> geometryFrom(const Registration& fit, const Rect& contentA, const Rect& source,
                                        const ImageView& b, const std::optional<RepeatedBorder>& repeated) {
    const std::optional<Border> border = repeated ? std::nullopt : findBorder(b);
    Rect contentB = border ? border->content : b.bounds();
    if (repeated)
        contentB = repeated->content;
    const bool keepsFrame = source != contentA;
    const AxisLayout across(fit.across, {contentA.left, contentA.right()}, {source.left, source.right()},
                            {contentB.left, contentB.right()}, b.width(), keepsFrame);
    const AxisLayout down(fit.down, {contentA.top, contentA.bottom()}, {source.top, source.bottom()},
                          {contentB.top, contentB.bottom()}, b.height(), keepsFrame);
    const Rect shared{across.shared.start, down.shared.start, across.shared.end - across.shared.start,
                      down.shared.end - down.shared.start};
    if (shared.empty())
        return std::nullopt;
    GeometryFit found{
        {.frame = b.bounds(), .source = source, .shared = shared, .across = across.warp, .down = down.warp}};
    if (border && shared != b.bounds() && shared.united(contentB) == shared) {
        found.geometry.fill = border->fill;
        found.causes.insert(CauseId::Padding);
    }
    if (repeated && shared == repeated->content) {
        found.geometry.padMode = repeated->mode;
        found.geometry.fill = repeated->fill;
        found.causes.insert(CauseId::Padding);
    }
    if (across.cropped || down.cropped)
        found.causes.insert(CauseId::Crop);
    const double drift = std::max(std::abs(across.warp.step - 1) * static_cast<double>(shared.width),
                                  std::abs(down.warp.step - 1) * static_cast<double>(shared.height));
    if (drift > kUnderOnePixel)
        found.causes.insert(CauseId::Resize);
    return found;
}

} // namespace ti
