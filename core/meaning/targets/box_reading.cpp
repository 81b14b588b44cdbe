#include "core/meaning/targets/box_reading.hpp"

#include <algorithm>
#include <cmath>

namespace ti {
namespace {

/// The share of boxes that may misfit: a few in a batch are cut by a crop, or annotated over the edge.
constexpr double kMostMisfits = 0.1;
/// About one box in four of another format happens to look like valid xyxy.
constexpr Index kFewestToShowCorners = 4;

/// What the boxes look like in one format.
struct FormatTrial {
    BoxFormat format;
    Index boxes = 0;
    Index misfits = 0;
    Index crossed = 0;
    Index outside = 0;
    Index beforeOrigin = 0;
    Index onEdge = 0;
    double overshoot = 0; ///< How far all boxes together reach beyond their images, in pixels.

    [[nodiscard]] double shareOf(Index count) const {
        return static_cast<double>(count) / static_cast<double>(std::max<Index>(boxes, 1));
    }
};

bool touchesEdge(const Corners& box, Sides image) {
    constexpr double kExactly = 0.01; // In pixels. Clipping is exact, whereas a box can be near an edge by chance.
    const auto isZero = [](double gap) { return std::abs(gap) < kExactly; };
    return std::ranges::any_of(std::array{box.left, box.top, image.width - box.right, image.height - box.bottom},
                               isZero);
}

FormatTrial tryFormat(BoxFormat format, std::span<const BoxesOfImage> images) {
    FormatTrial trial{format};
    for (const auto& [image, boxes] : images) {
        for (const BoxNumbers& numbers : boxes) {
            const Corners box = Corners::of(numbers, format, image);
            const bool outside = box.leaves(image);
            ++trial.boxes;
            trial.misfits += box.isCrossed() || outside ? 1 : 0;
            trial.crossed += box.isCrossed() ? 1 : 0;
            trial.outside += outside ? 1 : 0;
            trial.beforeOrigin += box.left < -1 || box.top < -1 ? 1 : 0;
            trial.onEdge += touchesEdge(box, image) ? 1 : 0;
            for (const double beyond : {-box.left, -box.top, box.right - image.width, box.bottom - image.height})
                trial.overshoot += std::max(beyond, 0.0);
        }
    }
    return trial;
}

/// Whether corners are crossed along x or along y, but not both. A flip does that, whereas sizes that are read as
/// corners cross along either axis.
bool areCrossedOneWay(std::span<const BoxesOfImage> images) {
    bool acrossX = false;
    bool acrossY = false;
    for (const BoxesOfImage& image : images) {
        for (const BoxNumbers& box : image.boxes) {
            acrossX = acrossX || box[2] < box[0];
            acrossY = acrossY || box[3] < box[1];
        }
    }
    return acrossX != acrossY;
}

/// For boxes of which some are invalid in every format. The choice relies on what the usual faults leave intact.
BoxReading readBrokenBoxes(const FormatTrial& corners, const FormatTrial& sizes, const FormatTrial& centres,
                           std::span<const BoxesOfImage> images) {
    // A wrong scale keeps the corners in order, and a flip crosses the corners of all boxes of an image.
    if (corners.shareOf(corners.crossed) <= kMostMisfits || lookFlipped(corners.format, images))
        return {corners.format, corners.boxes >= kFewestToShowCorners};
    const bool keepsOrigin = centres.beforeOrigin == sizes.beforeOrigin;
    bool centred = keepsOrigin && centres.boxes >= 4 * kFewestToShowCorners;
    if (centres.format.normalized)
        centred = keepsOrigin || centres.overshoot < sizes.overshoot;
    return {centred ? centres.format : sizes.format};
}

} // namespace

BoxReading BoxReading::overriddenBy(BoxFormat stated, Basis how, std::span<const BoxesOfImage> images) const {
    const bool statedFits = invalidShareOf(stated, images) <= kMostMisfits;
    const bool fitsOther = fits && !statedFits && !(stated.form == BoxForm::Xyxy && areCrossedOneWay(images));
    return {stated, true, how, statedFits, fitsOther ? std::optional(format) : std::nullopt};
}

bool areNormalized(std::span<const BoxesOfImage> images) {
    const auto isSmall = [](const BoxNumbers& numbers) { return std::ranges::max(numbers) <= kLargestNormalized; };
    return std::ranges::all_of(images,
                               [&](const BoxesOfImage& one) { return std::ranges::all_of(one.boxes, isSmall); });
}

BoxReading readBoxFormat(std::span<const BoxesOfImage> images) {
    const bool normalized = areNormalized(images);
    const FormatTrial corners = tryFormat({BoxForm::Xyxy, normalized}, images);
    const FormatTrial sizes = tryFormat({BoxForm::Xywh, normalized}, images);
    const FormatTrial centres = tryFormat({BoxForm::Cxcywh, normalized}, images);
    if (corners.boxes == 0)
        return {.fits = true};

    // On a tie the more common format comes first: COCO uses xywh in pixels, and YOLO and DETR normalized cxcywh.
    std::array trials{corners, normalized ? centres : sizes, normalized ? sizes : centres};
    std::ranges::stable_sort(trials, {},
                             [](const FormatTrial& trial) { return std::pair(trial.misfits, -trial.onEdge); });
    const FormatTrial& best = trials[0];
    if (best.shareOf(best.misfits) > kMostMisfits)
        return readBrokenBoxes(corners, sizes, centres, images);

    // One box may touch an edge by chance.
    constexpr Index kFewestOnEdge = 2;
    const FormatTrial& rival = trials[1];
    const bool decided = rival.misfits > 2 * best.misfits || best.onEdge >= rival.onEdge + kFewestOnEdge;
    return {.format = best.format, .decided = decided, .fits = true};
}

bool lookFlipped(BoxFormat corners, std::span<const BoxesOfImage> images) {
    Index crossedBothWays = 0;
    for (const BoxesOfImage& image : images) {
        const Index count = std::ssize(image.boxes);
        const Index acrossX = std::ranges::count_if(image.boxes, [](const BoxNumbers& box) { return box[2] < box[0]; });
        const Index acrossY = std::ranges::count_if(image.boxes, [](const BoxNumbers& box) { return box[3] < box[1]; });
        if ((acrossX != 0 && acrossX != count) || (acrossY != 0 && acrossY != count))
            return false;
        if (acrossX > 0 && acrossY > 0)
            ++crossedBothWays;
    }
    // Small xywh boxes that are read as corners are crossed both ways nearly everywhere, which flips seldom cause.
    if (2 * crossedBothWays > std::ssize(images))
        return false;
    const FormatTrial trial = tryFormat(corners, images);
    return trial.crossed > 0 && trial.shareOf(trial.outside) <= kMostMisfits;
}

double invalidShareOf(BoxFormat format, std::span<const BoxesOfImage> images) {
    const FormatTrial trial = tryFormat(format, images);
    return trial.shareOf(trial.misfits);
}

} // namespace ti
