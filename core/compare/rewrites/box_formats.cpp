#include "core/base/text.hpp"
#include "core/compare/rewrites/rewrite.hpp"
#include "core/meaning/targets/box_reading.hpp"
#include "core/meaning/texture.hpp"
#include "core/ops/boxes/box_rows.hpp"
#include "core/ops/boxes/convert_boxes.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

using BoxRows = std::vector<BoxNumbers>;

/// The rows that are boxes on both sides.
struct BoxPairs {
    BoxRows a;
    BoxRows b;
};

bool mayHoldBoxes(const Tensor& tensor) {
    // Every anchor of a batch of 16 at YOLO's usual size.
    constexpr Index kMostBoxes = 16 * 8400;
    return tensor.rank() >= 1 && tensor.rank() <= 3 && tensor.shape.back() == 4 && tensor.size() <= 4 * kMostBoxes &&
           !tensor.imageFile && sizeOf(tensor.dtype()) > 1;
}

double reachOf(const BoxRows& rows) {
    double largest = 0;
    for (const BoxNumbers& row : rows)
        largest = std::max(largest, std::ranges::max(row));
    return largest;
}

/// The whole width and height that best take the side from 0 to 1 to the one in pixels.
std::optional<Sides> fitSides(const BoxPairs& pairs, BoxFormat from, BoxFormat to) {
    std::array<double, 2> products{};
    std::array<double, 2> squares{};
    for (std::size_t row = 0; row < pairs.a.size(); ++row) {
        const BoxNumbers ofA = Corners::of(pairs.a[row], from, {}).numbers(to, {});
        for (std::size_t at = 0; at < 4; ++at) {
            const double share = from.normalized ? ofA[at] : pairs.b[row][at];
            products[at % 2] += ofA[at] * pairs.b[row][at];
            squares[at % 2] += share * share;
        }
    }
    const Sides sides{std::round(products[0] / squares[0]), std::round(products[1] / squares[1])};
    const auto isSide = [](double side) { return std::isfinite(side) && side >= kSmallestImage; };
    return isSide(sides.width) && isSide(sides.height) ? std::optional(sides) : std::nullopt;
}

bool converts(const BoxPairs& pairs, const op::ConvertBoxes& forth, double rounding) {
    return std::ranges::equal(pairs.a, pairs.b, [&](const BoxNumbers& a, const BoxNumbers& b) {
        return std::ranges::equal(Corners::of(a, forth.from, forth.image).numbers(forth.to, forth.image), b,
                                  [&](double made, double found) { return std::abs(made - found) <= rounding; });
    });
}

/// Whether nearly all have an area, and lie about where an image is.
bool areBoxes(const BoxRows& rows, BoxFormat format) {
    // A detector's raw boxes stick out of the image, and a few in a dataset are broken.
    constexpr double kMargin = 0.25;
    constexpr double kMostOdd = 0.1;
    const double reach = format.normalized ? 1 : reachOf(rows);
    const auto isOdd = [&](const BoxNumbers& row) {
        const Corners box = Corners::of(row, format, {});
        return box.isCrossed() || box.isEmpty() || std::min(box.left, box.top) < -kMargin * reach ||
               (format.normalized && std::max(box.right, box.bottom) > 1 + kMargin);
    };
    return static_cast<double>(std::ranges::count_if(rows, isOdd)) <= kMostOdd * static_cast<double>(rows.size());
}

/// One factor for all four numbers is a plain scaling, unless the numbers show themselves to be boxes: they fit their
/// image, as they would not with the last two taken from other rows.
bool showThemselvesBoxes(const BoxRows& shares, BoxForm form, Sides image) {
    constexpr double kFewestMisfits = 2;
    constexpr double kExactly = 1e-4;
    const auto isDistribution = [](const BoxNumbers& row) {
        return std::abs(row[0] + row[1] + row[2] + row[3] - 1) < kExactly;
    };
    // Those are RGBA levels, and the scores of four classes.
    if (image.width == kWhite || std::ranges::all_of(shares, isDistribution))
        return false;
    constexpr std::size_t kMostShuffles = 8;
    const std::size_t shuffles = std::min(shares.size() - 1, kMostShuffles);
    BoxesOfImage mixed{image};
    for (std::size_t shuffle = 1; shuffle <= shuffles; ++shuffle) {
        for (std::size_t row = 0; row < shares.size(); ++row) {
            const BoxNumbers& other = shares[(row + shuffle * shares.size() / (shuffles + 1)) % shares.size()];
            mixed.boxes.push_back({shares[row][0], shares[row][1], other[2], other[3]});
        }
    }
    const BoxFormat format{form, true};
    return misfitOf(format, std::array{BoxesOfImage{image, shares}}) == 0 &&
           misfitOf(format, std::array{mixed}) * static_cast<double>(shares.size()) >= kFewestMisfits;
}

/// A change of unit alone fits every form, so the boxes have to say which is theirs.
bool isOwnForm(const BoxPairs& pairs, const op::ConvertBoxes& forth) {
    const BoxRows& shares = forth.from.normalized ? pairs.a : pairs.b;
    const Sides image = forth.image;
    return readBoxFormat(std::array{BoxesOfImage{image, shares}}).format.form == forth.from.form &&
           (image.width != image.height || showThemselvesBoxes(shares, forth.from.form, image));
}

std::optional<op::ConvertBoxes> findConversion(const BoxPairs& pairs, double rounding) {
    // Boxes from 0 to 1 may stick out, but boxes in pixels never all stay so small.
    constexpr double kLargestShare = 2;
    const bool aIsNormalized = reachOf(pairs.a) <= kLargestShare;
    const bool bIsNormalized = reachOf(pairs.b) <= kLargestShare;
    for (const BoxForm formOfA : kBoxForms) {
        for (const BoxForm formOfB : kBoxForms) {
            const BoxFormat from{formOfA, aIsNormalized};
            const BoxFormat to{formOfB, bIsNormalized};
            const std::optional<Sides> sides = aIsNormalized == bIsNormalized ? Sides{} : fitSides(pairs, from, to);
            if (from == to || !sides)
                continue;
            const op::ConvertBoxes forth{from, to, *sides};
            if (converts(pairs, forth, rounding) && areBoxes(pairs.a, from) &&
                (formOfA != formOfB || isOwnForm(pairs, forth)))
                return forth;
        }
    }
    return std::nullopt;
}

} // namespace

std::vector<Rewrite> proposeBoxFormat(const Inspection& a, const Inspection& b) {
    // Of the largest number: float32 arithmetic leaves a fiftieth of this, and a label file's six decimals a tenth.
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
        } else if (!padding && ofA[row] == ofB[row]) {
            padding = op::negativePaddingIn({&ofA[row], 1});
        }
    }
    const double rounding = kRounding * reachOf(pairs.b);
    std::optional<op::ConvertBoxes> forth = pairs.a.empty() ? std::nullopt : findConversion(pairs, rounding);
    if (!forth)
        return {};
    forth->padding = padding;
    const Op back = *forth->inverse();
    const std::string image =
        forth->from.normalized == forth->to.normalized
            ? ""
            : fmt::format(", in an image {} wide and {} high", forth->image.width, forth->image.height);
    return {
        {.cause = CauseId::BoxFormat,
         .ofA = forth->apply(a.tensor),
         .undo = {back},
         .message = fmt::format("A's boxes are {}, and B's are {}{}.", forth->from.title(), forth->to.title(), image),
         .phrase = fmt::format("with its boxes as {}", forth->to.title()),
         .advice = capitalized(back.description()) + ".",
         .rounding = rounding}};
}

} // namespace ti
