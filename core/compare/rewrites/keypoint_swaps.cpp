#include "core/compare/rewrites/rewrite.hpp"
#include "core/meaning/targets/annotations.hpp"
#include "core/ops/axes/reorder.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

/// Whether a tensor holds keypoints. Rows of two scores or three colours have the same shape, so the tensor must have
/// either COCO's number of keypoints or coordinates in pixels.
bool holdsPoints(const Tensor& tensor) {
    // This is far more than a batch of keypoints has, and avoids scanning images needlessly.
    constexpr Index kMostNumbers = 1 << 17;
    constexpr double kBeyondNormalized = 4;
    // A score is at most 1, and COCO's flag for a visible point is 2.
    constexpr double kMostVisible = 2;
    const int rank = tensor.rank();
    if (rank < 2 || rank > 4 || (tensor.shape.back() != 2 && tensor.shape.back() != 3))
        return false;
    if (tensor.size() > kMostNumbers || tensor.imageFile || sizeOf(tensor.dtype()) == 1)
        return false;
    if (tensor.shape[rank - 2] == kCocoKeypoints)
        return true;
    Moments coordinates;
    Moments flags;
    std::vector<double> point(tensor.shape.back());
    forEachRow(tensor.shape, [&](const Shape& index) {
        readElements(tensor.encoding, tensor.address(index), tensor.strides.back(), point);
        for (std::size_t at = 0; at < point.size(); ++at)
            (at < 2 ? coordinates : flags).add(point[at]);
    });
    return coordinates.min >= -1 && coordinates.max > kBeyondNormalized && flags.max <= kMostVisible;
}

Shape leftRightSwap() {
    Shape order = countingUp(kCocoKeypoints);
    for (Index left = 1; left < kCocoKeypoints; left += 2)
        std::swap(order[left], order[left + 1]);
    return order;
}

bool givesB(const Tensor& tried, const Inspection& b, Tolerance tolerance) {
    const ImageView view = viewOf(tried, b.axes());
    const AlignedItem pairs = [&](Index item) { return Aligned::asTheyAre(view.item(item), b.view.item(item)); };
    return measure(view.items(), pairs, tolerance).withinTolerance();
}

} // namespace

std::vector<Rewrite> proposeKeypointSwap(const Inspection& a, const Inspection& b, Tolerance tolerance) {
    struct Swap {
        Pipeline steps; ///< These steps are their own inverse.
        std::string what;
        std::string advice;
    };
    const Shape& shape = a.tensor.shape;
    if (shape != b.tensor.shape || !holdsPoints(a.tensor))
        return {};
    const op::Reorder coordinates{-1, shape.back() == 2 ? Shape{1, 0} : Shape{1, 0, 2}};
    std::vector<Swap> swaps{{{coordinates}, "x and y", "Exchange x and y in B; a row and a column are y and x."}};
    if (shape[shape.size() - 2] == kCocoKeypoints) {
        const op::Reorder sides{-2, leftRightSwap()};
        swaps.push_back({{sides},
                         "left and right keypoints",
                         "Exchange B's left and right keypoints; a horizontal flip has to do that exactly once."});
        swaps.push_back({{sides, coordinates},
                         "left and right keypoints, and x and y,",
                         "Exchange B's left and right keypoints, and its x and y."});
    }
    for (const Swap& swap : swaps)
        if (Tensor tried = swap.steps.apply(a.tensor); givesB(tried, b, tolerance))
            return {{.cause = CauseId::Reordered,
                     .ofA = std::move(tried),
                     .undo = swap.steps,
                     .message = fmt::format("B holds A's points with {} exchanged.", swap.what),
                     .phrase = fmt::format("with {} exchanged", swap.what),
                     .advice = swap.advice}};
    return {};
}

} // namespace ti
