#include "core/dataset/copies/alignment.hpp"

#include "core/meaning/recipes/scaling.hpp"

#include <opencv2/imgproc.hpp>

namespace ti {
namespace {

using Plane = cv::Mat_<float>;

/// The blur hides the aliasing that a shift by part of a pixel leaves.
Plane planeOf(std::span<const std::uint8_t> square, int side, Flip flip = {}) {
    Plane plane(side, side);
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x)
            plane(y, x) = square[(flip.topBottom ? side - 1 - y : y) * side + (flip.leftRight ? side - 1 - x : x)];
    cv::GaussianBlur(plane, plane, {3, 3}, 0, 0, cv::BORDER_REPLICATE);
    return plane;
}

/// The part of the original that the copy shows too, and the copy's values there.
struct Overlap {
    cv::Rect area;
    Plane original;
    Plane copy;
};

std::optional<Overlap> overlapUnder(const Alignment& alignment, const Plane& original, const Plane& copy) {
    constexpr double kLargestCrop = 0.25;
    if (!(alignment.crop() <= kLargestCrop))
        return std::nullopt;
    const int side = original.cols;
    const double middle = (side - 1) / 2.;
    // For each axis, the first position in the overlap, and where each one from there lies in the copy.
    std::array<int, 2> first{side, side};
    std::array<std::vector<double>, 2> places;
    for (const int axis : {0, 1})
        for (int at = 0; at < side; ++at) {
            const double place = alignment.scale[axis] * (at - middle) + middle + alignment.shift[axis] * side / 2;
            if (place < 0 || place >= side - 1)
                continue;
            first[axis] = std::min(first[axis], at);
            places[axis].push_back(place);
        }
    Overlap overlap{{first[0], first[1], static_cast<int>(places[0].size()), static_cast<int>(places[1].size())}};
    overlap.original = original(overlap.area);
    overlap.copy.create(overlap.area.size());
    for (int y = 0; y < overlap.area.height; ++y) {
        const auto top = static_cast<int>(places[1][y]);
        for (int x = 0; x < overlap.area.width; ++x) {
            const auto left = static_cast<int>(places[0][x]);
            const auto across = [&](const float* row) {
                return row[left] + (row[left + 1] - row[left]) * (places[0][x] - left);
            };
            const double above = across(copy[top]);
            overlap.copy(y, x) = static_cast<float>(above + (across(copy[top + 1]) - above) * (places[1][y] - top));
        }
    }
    return overlap;
}

/// One Gauss-Newton step on the scales, the shifts, the gain and the offset.
void improve(Alignment& alignment, const Overlap& overlap, int side) {
    constexpr int kUnknowns = 6;
    cv::Matx<double, kUnknowns, kUnknowns> normal;
    cv::Vec<double, kUnknowns> right;
    const double half = side / 2.;
    const Plane& copy = overlap.copy;
    for (int y = 1; y + 1 < copy.rows; ++y)
        for (int x = 1; x + 1 < copy.cols; ++x) {
            const double dx = alignment.gain * half * (copy(y, x + 1) - copy(y, x - 1)) / 2;
            const double dy = alignment.gain * half * (copy(y + 1, x) - copy(y - 1, x)) / 2;
            const double u = (overlap.area.x + x + 0.5) / half - 1;
            const double v = (overlap.area.y + y + 0.5) / half - 1;
            const cv::Vec<double, kUnknowns> slopes(dx * u, dy * v, dx, dy, copy(y, x), 1);
            normal += slopes * slopes.t();
            right += slopes * (overlap.original(y, x) - alignment.gain * copy(y, x) - alignment.offset);
        }
    // This keeps an axis along which the image is constant where it is.
    normal += decltype(normal)::eye();
    const cv::Vec<double, kUnknowns> step = normal.solve(right, cv::DECOMP_CHOLESKY);
    for (const int axis : {0, 1}) {
        alignment.scale[axis] += step[axis];
        alignment.shift[axis] += step[2 + axis];
    }
    alignment.gain += step[4];
    alignment.offset += step[5];
}

std::optional<Overlap> align(Alignment& alignment, const Plane& original, const Plane& copy, int steps) {
    std::optional<Overlap> overlap = overlapUnder(alignment, original, copy);
    for (int step = 0; step < steps && overlap; ++step) {
        improve(alignment, *overlap, original.cols);
        overlap = overlapUnder(alignment, original, copy);
    }
    return overlap;
}

/// What is left of a plane without its broad shading, which many images share, and which brightening changes.
Plane detailOf(const Plane& plane) {
    Plane shading;
    cv::blur(plane, shading, {5, 5}, {-1, -1}, cv::BORDER_REPLICATE | cv::BORDER_ISOLATED);
    return plane - shading;
}

double cosineBetween(const Plane& a, const Plane& b) {
    const double lengths = std::sqrt(a.dot(a) * b.dot(b));
    return lengths > 0 ? a.dot(b) / lengths : 0;
}

struct BlockAgreement {
    double worst = 0; ///< The largest difference in a block, over what that block allows.
    double shareWithDetail = 0;
};

/// Frames of a fixed camera agree almost everywhere, and differ only where an object is.
BlockAgreement agreementByBlock(const Plane& a, const Plane& b) {
    constexpr int kBlock = 6;
    constexpr double kNoise = 1.5;
    constexpr double kShareOfDetail = 0.35;
    const auto localSize = [](const Plane& values) {
        Plane squares;
        cv::blur(values.mul(values), squares, {kBlock, kBlock});
        cv::sqrt(cv::max(squares, 0), squares);
        return squares;
    };
    const Plane detail = localSize((a + b) / 2);
    BlockAgreement agreement;
    cv::minMaxLoc(localSize(a - b) / (kNoise + kShareOfDetail * detail), nullptr, &agreement.worst);
    agreement.shareWithDetail = cv::countNonZero(detail > 1) / static_cast<double>(detail.total());
    return agreement;
}

/// A product in two colours may have the same grey values. A grey copy has no colours to compare.
bool haveOtherColours(const Miniature& original, const Miniature& copy, Flip flip) {
    constexpr int kSide = Miniature::kColourSide;
    constexpr int kLeastChange = 12;
    const auto isGrey = [](const Miniature& one) {
        return std::ranges::all_of(one.colours, [](std::int8_t value) { return std::abs(value) <= 1; });
    };
    if (isGrey(original) || isGrey(copy))
        return false;
    // A crop moves colours into the next cell, so each is compared with the range of those around it.
    for (int at = 0; at < std::ssize(original.colours); ++at) {
        const int x = flip.leftRight ? kSide - 1 - at / 2 % kSide : at / 2 % kSide;
        const int y = flip.topBottom ? kSide - 1 - at / 2 / kSide : at / 2 / kSide;
        int lowest = std::numeric_limits<int>::max();
        int highest = std::numeric_limits<int>::min();
        for (int row = std::max(y - 1, 0); row <= std::min(y + 1, kSide - 1); ++row)
            for (int column = std::max(x - 1, 0); column <= std::min(x + 1, kSide - 1); ++column) {
                lowest = std::min<int>(lowest, copy.colours[2 * (row * kSide + column) + at % 2]);
                highest = std::max<int>(highest, copy.colours[2 * (row * kSide + column) + at % 2]);
            }
        if (original.colours[at] < lowest - kLeastChange || original.colours[at] > highest + kLeastChange)
            return true;
    }
    return false;
}

} // namespace

double Alignment::crop() const {
    double largest = 0;
    for (const int axis : {0, 1}) {
        const double low = shift[axis] - scale[axis];
        const double high = shift[axis] + scale[axis];
        const double common = std::min(high, 1.0) - std::max(low, -1.0);
        const double lost = 1 - common / std::max(high - low, 2.0);
        largest = std::isnan(lost) ? 1 : std::max(largest, lost);
    }
    return largest;
}

std::optional<Alignment> alignCoarsely(const GreySquare<Miniature::kCoarseSide>& original,
                                       const GreySquare<Miniature::kCoarseSide>& copy, Flip flip) {
    constexpr int kSteps = 3;
    constexpr double kLeastCosine = 0.85;
    Alignment alignment{flip};
    const std::optional<Overlap> overlap = align(alignment, planeOf(original, Miniature::kCoarseSide),
                                                 planeOf(copy, Miniature::kCoarseSide, flip), kSteps);
    if (!overlap || cosineBetween(detailOf(overlap->original), detailOf(overlap->copy)) < kLeastCosine)
        return std::nullopt;
    return alignment;
}

std::optional<Alignment> verifyCopy(const Miniature& original, const Miniature& copy, Alignment coarse) {
    constexpr int kSteps = 3;
    constexpr double kLargestGain = 1.6;
    constexpr int kBorder = 2;
    constexpr double kLeastCosine = 0.95;
    constexpr double kLeastDetailForCrop = 0.35;
    // In 95 of 100 cropped photos, no block is worse than 1.35. An object of a hundredth of a frame gives at least 1.7.
    constexpr double kWorstBlock = 1.45;
    constexpr double kWorstBlockIfTiny = 0.5;
    if (haveOtherColours(original, copy, coarse.flip))
        return std::nullopt;
    Alignment alignment = coarse;
    const std::optional<Overlap> overlap = align(alignment, planeOf(original.grey, Miniature::kSide),
                                                 planeOf(copy.grey, Miniature::kSide, coarse.flip), kSteps);
    if (!overlap || alignment.gain > kLargestGain || alignment.gain < 1 / kLargestGain)
        return std::nullopt;
    // What brightening has clipped in one image is clipped in the other too.
    const double white = std::min(kWhite, alignment.gain * kWhite + alignment.offset);
    // At the border of a crop, the blur has seen other pixels.
    const cv::Rect inner(kBorder, kBorder, overlap->area.width - 2 * kBorder, overlap->area.height - 2 * kBorder);
    const Plane a = detailOf(cv::min(overlap->original, white))(inner);
    const Plane b = detailOf(cv::min(alignment.gain * overlap->copy + alignment.offset, white))(inner);
    if (cosineBetween(a, b) < kLeastCosine)
        return std::nullopt;
    const BlockAgreement blocks = agreementByBlock(a, b);
    // A digit, or a shape on a plain ground, has so little detail that moving and stretching can turn it into another.
    const bool areTiny = original.isEnlarged && copy.isEnlarged;
    if (alignment.isCropped() && (areTiny || blocks.shareWithDetail < kLeastDetailForCrop))
        return std::nullopt;
    return blocks.worst <= (areTiny ? kWorstBlockIfTiny : kWorstBlock) ? std::optional(alignment) : std::nullopt;
}

} // namespace ti
