#include "core/trace/kept_colours.hpp"

namespace ti {
namespace {

constexpr Index kColourPlaces = 8192;
/// With fewer places that show the order, the image is all but grey.
constexpr Index kFewestTelling = kColourPlaces / 20;

Triple colourAt(const ImageView& item, Index place) {
    const Index y = place / item.width();
    const Index x = place % item.width();
    return {item.at(0, y, x), item.at(1, y, x), item.at(2, y, x)};
}

/// Which colours an image has.
class Gamut {
public:
    Gamut(const ImageView& item, const Moments& range) : m_low(range.min), m_span(range.max - range.min) {
        // Enough to meet the colours of a face in a large photo.
        constexpr Index kMostPixels = 300'000;
        for (Index number = 0; number < std::min(item.pixels(), kMostPixels); ++number)
            if (const auto cell =
                    cellOf(colourAt(item, item.pixels() <= kMostPixels ? number : scatter(number, item.pixels()))))
                m_has[*cell] = true;
    }

    [[nodiscard]] bool has(const Triple& colour) const {
        const std::optional<Index> cell = cellOf(colour);
        return cell && m_has[*cell];
    }

private:
    /// Each is four levels wide: interpolation mostly stays within those that were there, and a swap does not.
    static constexpr Index kSteps = 64;

    [[nodiscard]] std::optional<Index> cellOf(const Triple& colour) const {
        Index cell = 0;
        for (const double value : colour) {
            const double share = (value - m_low) / m_span;
            if (std::isnan(share) || share < 0 || share > 1)
                return std::nullopt;
            cell = cell * kSteps + std::lround(share * (kSteps - 1));
        }
        return cell;
    }

    double m_low;
    double m_span;
    std::vector<bool> m_has = std::vector<bool>(kSteps * kSteps * kSteps);
};

/// For a step that moves pixels: they have colours that were there, and many would not if they were reversed.
bool staysInGamut(const Inspection& before, const ImageView& after) {
    // A warp gives a hundred to one, and a swap with it one to a hundred.
    constexpr Index kOdds = 10;
    const Gamut gamut(before.view.item(0), before.statistics.all);
    Index onlyAsTheyAre = 0;
    Index onlyReversed = 0;
    Index foreign = 0;
    for (Index number = 0; number < kColourPlaces; ++number) {
        const Triple colour = colourAt(after, scatter(number, after.pixels()));
        if (colour[0] == colour[2]) // Grey, as padding is, says nothing.
            continue;
        const bool isThere = gamut.has(colour);
        const bool isThereReversed = gamut.has({colour[2], colour[1], colour[0]});
        onlyAsTheyAre += isThere && !isThereReversed ? 1 : 0;
        onlyReversed += !isThere && isThereReversed ? 1 : 0;
        foreign += !isThere && !isThereReversed ? 1 : 0;
    }
    // Interpolation makes some new colours along edges, and another colour space little else.
    constexpr Index kKeptToForeign = 3;
    return onlyAsTheyAre >= std::max({kFewestTelling, kOdds * onlyReversed, kKeptToForeign * foreign});
}

/// For a step that changes tones: in each pixel, the channel that was the brighter of two still is.
bool keepsRanksOfChannels(const Inspection& before, const ImageView& after) {
    // Clipping and rounding leave ties, which are not counted; noise turns a few round.
    constexpr Index kOdds = 50;
    // Of the range: about eight levels.
    constexpr double kClearGap = 0.03;
    const ImageView given = before.view.item(0);
    const double gap = kClearGap * (before.statistics.all.max - before.statistics.all.min);
    Index keptOfOuter = 0;
    Index kept = 0;
    Index turned = 0;
    for (Index number = 0; number < kColourPlaces; ++number) {
        const Index place = scatter(number, given.pixels());
        const Triple was = colourAt(given, place);
        const Triple is = colourAt(after, place);
        for (const auto& [one, other] : {std::pair{0, 1}, {1, 2}, {0, 2}}) {
            const double agreement =
                std::abs(was[one] - was[other]) > gap ? (was[one] - was[other]) * (is[one] - is[other]) : 0;
            kept += agreement > 0 ? 1 : 0;
            keptOfOuter += agreement > 0 && other - one == 2 ? 1 : 0;
            turned += agreement < 0 ? 1 : 0;
        }
    }
    return keptOfOuter >= kFewestTelling && kept >= kOdds * turned;
}

} // namespace

bool keepsItsColours(const Inspection& before, const Inspection& after) {
    const ImageView made = after.view.item(0);
    return staysInGamut(before, made) || (before.view.bounds() == made.bounds() && keepsRanksOfChannels(before, made));
}

} // namespace ti
