#include "core/base/strings.hpp"
#include "core/compare/rewrites/rewrite.hpp"
#include "core/meaning/targets/box_reading.hpp"
#include "core/meaning/texture.hpp"
#include "core/ops/boxes/box_rows.hpp"
#include "core/ops/boxes/convert_boxes.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

using BoxRows = std::vector<BoxNumbers>;

/// The rows that are boxes, and not padding, in both tensors.
struct BoxPairs {
    BoxRows a;
    BoxRows b;
};

bool mayHoldBoxes(const Tensor& tensor) {
    // This allows one box for every anchor in a batch of 16, at YOLO's usual size.
    constexpr Index kMostBoxes = 16 * 8400;
    return tensor.rank() >= 1 && tensor.rank() <= 3 && tensor.shape.back() == 4 && tensor.size() <= 4 * kMostBoxes &&
           !tensor.imageFile && sizeOf(tensor.dtype()) > 1;
}

double largestCoordinateOf(const BoxRows& rows) {
    double largest = 0;
    for (const BoxNumbers& row : rows)
        largest = std::max(largest, std::ranges::max(row));
    return largest;
}

/// The integer image width and height that best map the normalized boxes to the boxes in pixels.
std::optional<Sides> fitSides(const BoxPairs& pairs, BoxFormat from, BoxFormat to) {
    std::array<double, 2> products{};
    std::array<double, 2> squares{};
    for (std::size_t row = 0; row < pairs.a.size(); ++row) {
        const BoxNumbers ofA = Corners::of(pairs.a[row], from, {}).numbers(to, {});
        for (std::size_t at = 0; at < 4; ++at) {
            const double fraction = from.normalized ? ofA[at] : pairs.b[row][at];
            products[at % 2] += ofA[at] * pairs.b[row][at];
            squares[at % 2] += fraction * fraction;
        }
    }
    const Sides sides{std::round(products[0] / squares[0]), std::round(products[1] / squares[1])};
    const auto isSide = [](double side) { return std::isfinite(side) && side >= kSmallestImage; };
    return isSide(sides.width) && isSide(sides.height) ? std::optional(sides) : std::nullopt;
}

bool converts(const BoxPairs& pairs, const op::ConvertBoxes& conversion, double rounding) {
    return std::ranges::equal(pairs.a, pairs.b, [&](const BoxNumbers& a, const BoxNumbers& b) {
        return std::ranges::equal(
            Corners::of(a, conversion.from, conversion.image).numbers(conversion.to, conversion.image), b,
            [&](double made, double found) { return std::abs(made - found) <= rounding; });
    });
}

/// Whether nearly all rows, read in this format, have a positive area and lie roughly within an image.
bool areBoxes(const BoxRows& rows, BoxFormat format) {
    // A detector's raw boxes stick out of the image, and a few in a dataset are broken.
    constexpr double kMargin = 0.25;
    constexpr double kMostBroken = 0.1;
    const double extent = format.normalized ? 1 : largestCoordinateOf(rows);
    const auto isBroken = [&](const BoxNumbers& row) {
        const Corners box = Corners::of(row, format, {});
        return box.isCrossed() || box.isEmpty() || std::min(box.left, box.top) < -kMargin * extent ||
               (format.normalized && std::max(box.right, box.bottom) > 1 + kMargin);
    };
    return static_cast<double>(std::ranges::count_if(rows, isBroken)) <= kMostBroken * static_cast<double>(rows.size());
}

/// Multiplying all four numbers by one factor is an ordinary scaling, unless the rows are demonstrably boxes: they fit
/// inside their image, but would not if their last two numbers were taken from other rows.
bool areEvidentlyBoxes(const BoxRows& normalized, BoxForm form, Sides image) {
    constexpr double kFewestMisfits = 2;
    constexpr double kExactly = 1e-4;
    const auto isDistribution = [](const BoxNumbers& row) {
        return std::abs(row[0] + row[1] + row[2] + row[3] - 1) < kExactly;
    };
    // A factor of 255 suggests RGBA colours, and rows that sum to 1 are the scores of four classes.
    if (image.width == kWhite || std::ranges::all_of(normalized, isDistribution))
        return false;
    constexpr std::size_t kMostShuffles = 8;
    const std::size_t shuffles = std::min(normalized.size() - 1, kMostShuffles);
    BoxesOfImage mixed{image};
    for (std::size_t shuffle = 1; shuffle <= shuffles; ++shuffle) {
        for (std::size_t row = 0; row < normalized.size(); ++row) {
            const BoxNumbers& other =
                normalized[(row + shuffle * normalized.size() / (shuffles + 1)) % normalized.size()];
            mixed.boxes.push_back({normalized[row][0], normalized[row][1], other[2], other[3]});
        }
    }
    const BoxFormat format{form, true};
    return invalidShareOf(format, std::array{BoxesOfImage{image, normalized}}) == 0 &&
           invalidShareOf(format, std::array{mixed}) * static_cast<double>(normalized.size()) >= kFewestMisfits;
}

/// Scaling between normalized and pixel units works in every box form, so the boxes themselves must show this form.
bool isOwnForm(const BoxPairs& pairs, const op::ConvertBoxes& conversion) {
    const BoxRows& normalized = conversion.from.normalized ? pairs.a : pairs.b;
    const Sides image = conversion.image;
    return readBoxFormat(std::array{BoxesOfImage{image, normalized}}).format.form == conversion.from.form &&
           (image.width != image.height || areEvidentlyBoxes(normalized, conversion.from.form, image));
}

std::optional<op::ConvertBoxes> findConversion(const BoxPairs& pairs, double rounding) {
    // Normalized boxes may stick out of the image, but boxes in pixels never all stay below this.
    constexpr double kLargestNormalized = 2;
    const bool aIsNormalized = largestCoordinateOf(pairs.a) <= kLargestNormalized;
    const bool bIsNormalized = largestCoordinateOf(pairs.b) <= kLargestNormalized;
    for (const BoxForm formOfA : kBoxForms) {
        for (const BoxForm formOfB : kBoxForms) {
            const BoxFormat from{formOfA, aIsNormalized};
            const BoxFormat to{formOfB, bIsNormalized};
            const std::optional<Sides> sides = aIsNormalized == bIsNormalized ? Sides{} : fitSides(pairs, from, to);
            if (from == to || !sides)
                continue;
            const op::ConvertBoxes conversion{from, to, *sides};
            if (converts(pairs, conversion, rounding) && areBoxes(pairs.a, from) &&
                (formOfA != formOfB || isOwnForm(pairs, conversion)))
                return conversion;
        }
    }
    return std::nullopt;
}

} // namespace

std::vector<Rewrite> proposeBoxFormat(const Inspection& a, const Inspection& b) {
    // Relative to the largest coordinate. Float32 arithmetic gives 1/50 of this, and a label file's six decimals 1/10.
    constexpr double kRounding = 1e-5;
    if (a.tensor.shape != b.tensor.shape || !mayHoldBoxes(a.tensor) || !mayHoldBoxes(b.tensor))
        return {};
    const BoxRows ofA = op::boxRowsOf(a.tensor);
    const BoxRows ofB = op::boxRowsOf(b.tensor);
    BoxPairs pairs;
    std::optional<double> padding;
    for (std::size_t row = 0; row < ofA.size(); ++row) {
        if (!isPaddingBox(ofA[row]) && !isPaddingBox(ofB[row])) {
            pairs.a.push_back(ofA[row]);
            pairs.b.push_back(ofB[row]);
        } else if (ofA[row] == ofB[row] && ofA[row][0] < 0 && std::isfinite(ofA[row][0])) {
            padding = ofA[row][0];
        }
    }
    const double rounding = kRounding * largestCoordinateOf(pairs.b);
    std::optional<op::ConvertBoxes> conversion = pairs.a.empty() ? std::nullopt : findConversion(pairs, rounding);
    if (!conversion)
        return {};
    conversion->padding = padding;
    const Op back = *conversion->inverse();
    const std::string image =
        conversion->from.normalized == conversion->to.normalized
            ? ""
            : fmt::format(", in an image {} wide and {} high", conversion->image.width, conversion->image.height);
    return {{.cause = CauseId::BoxFormat,
             .ofA = conversion->apply(a.tensor),
             .undo = {back},
             .message = fmt::format("A's boxes are {}, and B's are {}{}.", conversion->from.title(),
                                    conversion->to.title(), image),
             .phrase = fmt::format("with its boxes as {}", conversion->to.title()),
             .advice = capitalized(back.description()) + ".",
             .rounding = rounding}};
}

} // namespace ti
