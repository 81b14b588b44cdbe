#include "core/diagnose/detectors/overflow/level_jumps.hpp"

#include "core/meaning/recipes/value_sample.hpp"

#include <numeric>

namespace ti {
namespace {

/// The shortest jump that is a cut: a smooth step of 40 levels, taken round the end of the range.
constexpr int kShortestCut = kLevels - 40;
constexpr int kMiddleLevel = kLevels / 2;

/// One hidden unit of the network: tanh(bias + weights . features), which adds to the log odds with its own weight.
struct HiddenUnit {
    double bias;
    std::array<double, LevelJumps::kFeatures> weights;
    double outputWeight;
};

#include "core/diagnose/detectors/overflow/overflow_weights.inc"

/// Calls `visit` with the first row and column of each run. A run needs three more rows below it.
template <class Visit>
void forEachRun(const ImageView& item, JumpSampling sampling, const Visit& visit) {
    const Index runs = std::min(sampling.runs, item.height() - 3);
    for (Index run = 0; run < runs; ++run)
        visit(spread(run, runs, item.height() - 3), scatter(run, item.width() - sampling.length + 1));
}

} // namespace

void LevelJumps::add(int before, int from, int to, int after) {
    const int step = (to - from + kLevels + kMiddleLevel) % kLevels - kMiddleLevel;
    const auto [low, high] = std::minmax(from, to);
    const int jump = high - low;
    ++pairs;
    ++histogram[from];
    steps.push_back(step);
    ++crossings[(step > 0 ? from : to) + 1];
    --crossings[(step > 0 ? to : from) + 1];
    crossings[0] += step != to - from ? 1 : 0;
    mediumJumps += jump >= 64 && jump < 156 ? 1 : 0;
    longJumps += jump >= 156 && jump < 196 ? 1 : 0;
    if (jump < kShortestCut)
        return;

    ++cuts;
    cutsAtAnEnd += low == 0 || high == kLevels - 1 ? 1 : 0;
    narrowCuts += jump >= kLevels - 10 ? 1 : 0;
    levelsAtCuts.set(low).set(high);
    const int besideLow = from == low ? before : after;
    const int besideHigh = from == low ? after : before;
    const bool risesFromLow = besideLow > low && besideLow < kMiddleLevel;
    const bool fallsFromHigh = besideHigh < high && besideHigh >= kMiddleLevel;
    inwards[0] += risesFromLow ? 1 : 0;
    inwards[1] += fallsFromHigh ? 1 : 0;
    outwards[0] += besideLow < low ? 1 : 0;
    outwards[1] += besideHigh > high ? 1 : 0;
    sawteeth += risesFromLow && fallsFromHigh ? 1 : 0;
}

std::array<double, LevelJumps::kFeatures> LevelJumps::features() const {
    // The pixels from `first` to `last` levels away from black, and from white.
    const auto nearEnds = [&](int first, int last) {
        return std::array{std::reduce(histogram.begin() + first, histogram.begin() + last + 1),
                          std::reduce(histogram.rbegin() + first, histogram.rbegin() + last + 1)};
    };
    const auto sum = [](const std::array<Index, 2>& sides) { return sides[0] + sides[1]; };
    // Of two sides only the lesser and the greater are given, since an overflow is the same upside down.
    using std::ranges::max;
    using std::ranges::min;
    const std::array<Index, kFeatures> counts{pairs,
                                              cuts,
                                              cutsAtAnEnd,
                                              narrowCuts,
                                              longJumps,
                                              mediumJumps,
                                              min(inwards),
                                              max(inwards),
                                              min(outwards),
                                              max(outwards),
                                              sawteeth,
                                              sum(nearEnds(0, 0)),
                                              sum(nearEnds(1, 3)),
                                              min(nearEnds(4, 27)),
                                              max(nearEnds(4, 27)),
                                              static_cast<Index>(levelsAtCuts.count())};
    std::array<double, kFeatures> logarithms{};
    std::ranges::transform(counts, logarithms.begin(), [](Index count) { return std::log1p(count); });
    return logarithms;
}

double LevelJumps::chanceOfOverflow() const {
    const std::array values = features();
    double logOdds = kOutputBias;
    for (const HiddenUnit& unit : kHiddenUnits)
        logOdds += unit.outputWeight *
                   std::tanh(std::inner_product(values.begin(), values.end(), unit.weights.begin(), unit.bias));
    return 1 / (1 + std::exp(-logOdds));
}

std::array<Index, kLevels + 1> LevelJumps::jumpsByBoundary() const {
    auto jumps = crossings;
    std::partial_sum(jumps.begin(), jumps.end(), jumps.begin());
    return jumps;
}

bool hasManyCuts(const ImageView& item, const Scaling& scaling, JumpSampling sampling) {
    // A contour through a fortieth of the image gives about this share of cuts.
    constexpr double kFewestCuts = 0.003;
    sampling.length = std::min(sampling.length, item.width());
    std::vector<float> upper(sampling.length);
    std::vector<float> lower(sampling.length);
    for (Index c = 0; c < recipeChannels(item); ++c) {
        const auto shortest = static_cast<float>((kShortestCut - 0.5) / std::abs(scaling.deviationOf(c)));
        Index cuts = 0;
        Index pairs = 0;
        forEachRun(item, sampling, [&](Index y, Index x) {
            item.readRow(c, y + 1, x, upper);
            item.readRow(c, y + 2, x, lower);
            for (Index at = 1; at + 2 < sampling.length; ++at)
                cuts += (std::abs(upper[at + 1] - upper[at]) > shortest ? 1 : 0) +
                        (std::abs(lower[at] - upper[at]) > shortest ? 1 : 0);
            pairs += 2 * (sampling.length - 3);
        });
        if (cuts > 1 && static_cast<double>(cuts) > kFewestCuts * static_cast<double>(pairs))
            return true;
    }
    return false;
}

std::vector<LevelJumps> countJumps(const ImageView& item, const Scaling& scaling) {
    const JumpSampling sampling{kThoroughSampling.runs, std::min(kThoroughSampling.length, item.width())};
    std::vector<LevelJumps> channels(recipeChannels(item));
    std::vector<float> values(sampling.length);
    std::array<std::vector<int>, 4> rows;
    rows.fill(std::vector<int>(sampling.length));
    for (Index c = 0; c < std::ssize(channels); ++c) {
        // A value that is not finite has no level, and gets -1.
        const auto levelOf = [&](float value) {
            const double level = std::clamp(scaling.level(c, value), 0.0, kWhite);
            return std::isfinite(value) ? static_cast<int>(level + 0.5) : -1; // NOLINT(*-incorrect-roundings)
        };
        channels[c].steps.reserve(2 * sampling.runs * sampling.length);
        const auto addIfFinite = [&](int before, int from, int to, int after) {
            if (std::min({before, from, to, after}) >= 0)
                channels[c].add(before, from, to, after);
        };
        forEachRun(item, sampling, [&](Index y, Index x) {
            for (Index row = 0; row < std::ssize(rows); ++row) {
                item.readRow(c, y + row, x, values);
                std::ranges::transform(values, rows[row].begin(), levelOf);
            }
            for (Index at = 1; at + 2 < sampling.length; ++at) {
                addIfFinite(rows[1][at - 1], rows[1][at], rows[1][at + 1], rows[1][at + 2]);
                addIfFinite(rows[0][at], rows[1][at], rows[2][at], rows[3][at]);
            }
        });
    }
    return channels;
}

} // namespace ti
