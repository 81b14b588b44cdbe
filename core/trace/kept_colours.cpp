#include "core/trace/kept_colours.hpp"

namespace ti {
namespace {

constexpr Index kSampledPixels = 8192;
/// If fewer sampled pixels than this show the channel order, the image is nearly grey.
constexpr Index kFewestColouredPixels = kSampledPixels / 20;

Triple colourAt(const ImageView& item, Index place) {
    const Index y = place / item.width();
    const Index x = place % item.width();
    return {item.at(0, y, x), item.at(1, y, x), item.at(2, y, x)};
}

/// Which colours an image has.
class Gamut {
public:
    Gamut(const ImageView& item, const Moments& range) : m_low(range.min), m_span(range.max - range.min) {
        // Enough to include the colours of a face in a large photo.
        constexpr Index kMostPixels = 300'000;
        for (Index number = 0; number < std::min(item.pixels(), kMostPixels); ++number)
            if (const auto cell = cellOf(colourAt(item, samplePosition(number, kMostPixels, item.pixels()))))
                m_has[*cell] = true;
    }

    [[nodiscard]] bool has(const Triple& colour) const {
        const std::optional<Index> cell = cellOf(colour);
        return cell && m_has[*cell];
    }

private:
    /// Each cell is four levels wide. Interpolation mostly stays within the occupied cells, and a swap does not.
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

/// For a step that moves pixels: whether its colours occur in the input, and many would not with reversed channels.
bool staysInGamut(const Inspection& before, const ImageView& after) {
    // The measured ratio is about 100:1 for a warp, and 1:100 for a warp with a channel swap.
    constexpr Index kOdds = 10;
    const Gamut gamut(before.view.item(0), before.statistics.all);
    Index onlyAsTheyAre = 0;
    Index onlyReversed = 0;
    Index foreign = 0;
    for (Index number = 0; number < kSampledPixels; ++number) {
        const Triple colour = colourAt(after, scatter(number, after.pixels()));
        if (colour[0] == colour[2]) // Grey pixels, such as padding, do not show the order.
            continue;
        const bool isThere = gamut.has(colour);
        const bool isThereReversed = gamut.has({colour[2], colour[1], colour[0]});
        onlyAsTheyAre += isThere && !isThereReversed ? 1 : 0;
        onlyReversed += !isThere && isThereReversed ? 1 : 0;
        foreign += !isThere && !isThereReversed ? 1 : 0;
    }
    // Interpolation makes a few new colours along edges, whereas another colour space makes almost only new ones.
    constexpr Index kKeptToForeign = 3;
    return onlyAsTheyAre >= std::max({kFewestColouredPixels, kOdds * onlyReversed, kKeptToForeign * foreign});
}

/// For a step that changes tones: whether the channels of each pixel keep their ranking by brightness.
bool keepsRanksOfChannels(const Inspection& before, const ImageView& after) {
    // Clipping and rounding leave ties, which are not counted, and noise reverses a few pairs.
    constexpr Index kOdds = 50;
    // A share of the value range, about eight levels.
    constexpr double kClearGap = 0.03;
    const ImageView given = before.view.item(0);
    const double gap = kClearGap * (before.statistics.all.max - before.statistics.all.min);
    Index keptOfOuter = 0;
    Index kept = 0;
    Index reversed = 0;
    for (Index number = 0; number < kSampledPixels; ++number) {
        const Index place = scatter(number, given.pixels());
        const Triple was = colourAt(given, place);
        const Triple is = colourAt(after, place);
        for (const auto& [one, other] : {std::pair{0, 1}, {1, 2}, {0, 2}}) {
            const double agreement =
                std::abs(was[one] - was[other]) > gap ? (was[one] - was[other]) * (is[one] - is[other]) : 0;
            kept += agreement > 0 ? 1 : 0;
            keptOfOuter += agreement > 0 && other - one == 2 ? 1 : 0;
            reversed += agreement < 0 ? 1 : 0;
        }
    }
    return keptOfOuter >= kFewestColouredPixels && kept >= kOdds * reversed;
}

} // namespace

bool keepsItsColours(const Inspection& before, const Inspection& after) {
    const ImageView made = after.view.item(0);
    return staysInGamut(before, made) || (before.view.bounds() == made.bounds() && keepsRanksOfChannels(before, made));
}

} // namespace ti
