#include "core/base/text.hpp"
#include "core/diagnose/detectors.hpp"

#include <fmt/core.h>

#include <numeric>

// Overflow cuts a smooth picture at one level: neighbours that were close now lie at opposite ends of the range.
// Line art and text jump as far, but from pure black to pure white, with nothing flowing across the cut.
namespace ti {
namespace {

constexpr int kLevels = 256;
/// Neighbours this close around the circle of levels count as a smooth step.
constexpr int kSmoothStep = 40;

int circular(int difference) {
    return (difference + kLevels + kLevels / 2) % kLevels - kLevels / 2;
}

struct ChannelJumps {
    std::array<Index, kLevels> population{};
    /// For each boundary below a level, the neighbours whose shorter way round the circle crosses it.
    std::array<Index, kLevels + 1> crossings{};
    std::array<bool, kLevels> atCut{};
    Index pairs = 0;
    Index smoothCuts = 0;
    Index shorterJumps = 0;
    std::vector<int> steps;

    void add(int from, int to) {
        const int step = circular(to - from);
        ++pairs;
        ++population[from];
        steps.push_back(step);
        // In a healthy picture, however busy, jumps get rarer as they get longer. These are the next band but one.
        const int toFullRange = kLevels - std::abs(to - from);
        shorterJumps += toFullRange > 3 * kSmoothStep / 2 && toFullRange <= 5 * kSmoothStep / 2 ? 1 : 0;
        const int low = step > 0 ? from : to;
        const int high = step > 0 ? to : from;
        ++crossings[low + 1];
        --crossings[high + 1];
        if (high >= low)
            return;
        ++crossings[0];
        if (std::abs(step) <= kSmoothStep) {
            ++smoothCuts;
            atCut[from] = atCut[to] = true;
        }
    }

    [[nodiscard]] double density(int first, int count) const {
        Index sum = 0;
        for (int level = first; level < first + count; ++level)
            sum += population[(level + kLevels) % kLevels];
        return static_cast<double>(sum) / count;
    }

    [[nodiscard]] bool isWrapped() const {
        // A contour through a fortieth of the picture gives about this share of pairs.
        constexpr double kFewestCuts = 0.003;
        // Clipping piles values up at the ends; overflow does not.
        constexpr double kPile = 5;
        // Noisy ink on noisy paper thins out towards both ends; overflow flows across them.
        constexpr double kThinnest = 0.25;
        constexpr Index kFewestLevels = 12;
        const double flanks = (density(1, 12) + density(-13, 12)) / 2;
        return static_cast<double>(smoothCuts) > kFewestCuts * static_cast<double>(pairs) &&
               3 * smoothCuts > 2 * shorterJumps && std::ranges::count(atCut, true) >= kFewestLevels &&
               density(-1, 2) < kPile * flanks + 1 &&
               density(-4, 8) > kThinnest * std::min(density(4, 24), density(-28, 24));
    }

    [[nodiscard]] std::array<Index, kLevels + 1> jumpsByCut() const {
        auto jumps = crossings;
        std::partial_sum(jumps.begin(), jumps.end(), jumps.begin());
        return jumps;
    }
};

std::vector<ChannelJumps> measure(const ImageView& item, const Scaling& scaling, Index runs, Index runLength) {
    const Index length = std::min(runLength, item.width());
    std::vector<ChannelJumps> channels(recipeChannels(item));
    std::vector<float> upper(length);
    std::vector<float> lower(length);
    for (Index c = 0; c < std::ssize(channels); ++c) {
        channels[c].steps.reserve(2 * runs * length);
        const auto level = [&](float value) {
            const double exact = scaling.level(c, value);
            return exact > 0 ? static_cast<int>(std::min(exact, kWhite) + 0.5) : 0; // NOLINT(*-incorrect-roundings)
        };
        for (Index run = 0; run < runs; ++run) {
            const Index y = spread(run, runs, item.height() - 1);
            const Index x = scatter(run, item.width() - length + 1);
            item.readRow(c, y, x, upper);
            item.readRow(c, y + 1, x, lower);
            for (Index at = 0; at + 1 < length; ++at) {
                channels[c].add(level(upper[at]), level(upper[at + 1]));
                channels[c].add(level(upper[at]), level(lower[at]));
            }
        }
    }
    return channels;
}

/// Hue and signed chroma wrap by design, but their edges are not those of the other channels.
bool channelsShareEdges(const std::vector<ChannelJumps>& channels) {
    constexpr double kSharedEdges = 0.5;
    for (std::size_t c = 1; c < channels.size(); ++c) {
        const auto product = [](const std::vector<int>& left, const std::vector<int>& right) {
            return std::inner_product(left.begin(), left.end(), right.begin(), 0.0);
        };
        const auto& one = channels[c - 1].steps;
        const auto& other = channels[c].steps;
        if (product(one, other) < kSharedEdges * std::sqrt(product(one, one) * product(other, other)))
            return false;
    }
    return true;
}

/// What to add, modulo 256, to make the jumps vanish. Nothing does if the picture spans more than 256 levels.
std::optional<Triple> findShift(const std::vector<ChannelJumps>& channels) {
    constexpr Index kJumpsRemoved = 12;
    std::vector<Triple> likely{{128, 128, 128}, {127, 127, 127}};
    for (const Recipe& recipe : allRecipes()) {
        const Triple& mean = recipe.scaling.mean;
        likely.push_back({std::floor(mean[0]), std::floor(mean[1]), std::floor(mean[2])});
        likely.push_back({std::round(mean[0]), std::round(mean[1]), std::round(mean[2])});
    }
    std::vector<std::array<Index, kLevels + 1>> jumps;
    Triple measured{};
    for (std::size_t c = 0; c < 3; ++c) {
        jumps.push_back(channels[c % channels.size()].jumpsByCut());
        measured[c] = static_cast<double>(
            (kLevels - (std::min_element(jumps[c].begin(), jumps[c].end() - 1) - jumps[c].begin())) % kLevels);
    }
    const auto jumpsLeft = [&](const Triple& shift) {
        Index left = 0;
        for (std::size_t c = 0; c < 3; ++c)
            left += jumps[c][(kLevels - static_cast<int>(shift[c])) % kLevels];
        return left;
    };
    if (jumpsLeft(measured) * kJumpsRemoved > jumpsLeft({}))
        return std::nullopt;
    // Any cut through unused levels does as well, so a mean that people subtract is preferred.
    const Triple best = std::ranges::min(likely, {}, jumpsLeft);
    if (jumpsLeft(best) <= 2 * jumpsLeft(measured) + 3 && (channels.size() == 3 || best[0] == best[2]))
        return best;
    // A slight overflow of the highlights also leaves a gap, but no mean is that far from the middle.
    const bool central = std::ranges::all_of(measured, [](double shift) { return shift > 64 && shift < 160; });
    return central ? std::optional(measured) : std::nullopt;
}

Action unwrapping(Correction& correction, Hypothesis& values, const Triple& shift, const Subject& subject) {
    correction.wrapShift = shift;
    const bool signedBytes = std::abs(values.stored.mean[0] - 128) < 0.01 && values.stored.isUniform() &&
                             shift[0] == 128 && values.recipe.name != "centered128";
    if (signedBytes)
        values.recipe = recipeWith(Scaling::uniform(0, std::round(values.stored.deviation[0])));
    const int axis = channelAxis(subject.layout);
    Script script;
    script.add(step::Denormalize{values.stored, axis}).add(step::RoundLevels{}).add(step::AddWrapping{shift, axis});
    script.add(isFloat(subject.dtype) ? Step(step::Normalize{values.recipe.scaling, axis}) : step::Cast{DType::UInt8});
    return {signedBytes ? "Read the pixels as unsigned bytes (in Java, byte & 0xFF)."
                        : "Convert to float before subtracting the mean.",
            script};
}

} // namespace

std::optional<Finding> findWrappedValues(const ImageView& item, std::span<const Moments> moments,
                                         const Subject& subject, bool thorough, Correction& correction) {
    if (!isPictureSized(item) || !correction.values)
        return std::nullopt;
    const Scaling scaling = correction.values->stored;
    const auto spansRange = [&](Index c) {
        return (moments[c].max - moments[c].min) * scaling.deviationOf(c) > kWhite - 12;
    };
    if (!spansRange(0) && (item.channels() == 1 || (!spansRange(1) && !spansRange(2))))
        return std::nullopt;
    const auto hasCuts = [](const ChannelJumps& jumps) { return jumps.smoothCuts > 1; };
    if (!thorough && std::ranges::none_of(measure(item, scaling, 8, 24), hasCuts))
        return std::nullopt;
    const std::vector<ChannelJumps> channels = measure(item, scaling, std::min<Index>(item.height() - 1, 64), 160);
    if (std::ranges::none_of(channels, &ChannelJumps::isWrapped) || !channelsShareEdges(channels))
        return std::nullopt;

    const ChannelJumps& worst = *std::ranges::max_element(channels, {}, &ChannelJumps::smoothCuts);
    Finding finding{"wrapped-values", Severity::Fault, "the values overflowed 8 bits and wrapped around",
                    fmt::format("{} of neighbouring pixels jump from one end of the range to the other, in places that "
                                "are otherwise smooth.",
                                percentText(static_cast<double>(worst.smoothCuts) / static_cast<double>(worst.pairs))),
                    Action::advice("Clip to 0..255 before casting to uint8.",
                                   "Upstream: x = x.round().clip(0, 255).astype(np.uint8)")};
    if (const auto shift = findShift(channels)) {
        finding.fix = unwrapping(correction, *correction.values, *shift, subject);
        finding.undone = true;
    }
    // Hue and phase wrap by design, and alone there are no other channels to tell them by.
    if (channels.size() == 1 && (!finding.undone || (correction.wrapShift[0] != 128 && correction.wrapShift[0] != 127)))
        finding.severity = Severity::Risk;
    return finding;
}

} // namespace ti
