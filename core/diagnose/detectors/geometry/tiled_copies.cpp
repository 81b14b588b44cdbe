#include "core/diagnose/detectors/geometry/tiled_copies.hpp"

#include "core/stats/moments.hpp"

#include <numeric>

namespace ti {
namespace {

/// Longer rows are downsampled by averaging.
constexpr Index kLongestRow = 256;

/// In tiled copies, a pixel's channels are really neighbouring pixels, so they differ about as much as neighbours do.
/// The channels of a colour photo mostly differ more, and those of a grey photo not at all. `slack` widens the limits
/// by a factor, for use with few samples.
bool channelsDifferLikeNeighbours(const ImageView& item, Index count, double slack) {
    constexpr double kLeastRatio = 0.2;
    constexpr double kMostRatio = 2;
    std::array<Moments, 2> values;
    std::vector<std::array<double, 3>> samples;
    for (Index number = 0; number < count; ++number) {
        const Index y = scatter(number, item.height());
        const Index x = scatter(number + count, item.width() - 1);
        samples.push_back({item.at(0, y, x), item.at(2, y, x), item.at(0, y, x + 1)});
        values[0].add(samples.back()[0]);
        values[1].add(samples.back()[1]);
    }
    // Each channel is standardized by its own mean and std, which undoes any recipe.
    const auto standard = [&](std::size_t c, double value) { return (value - values[c].mean) / values[c].deviation(); };
    double colours = 0;
    double neighbours = 0;
    for (const auto& [first, third, next] : samples) {
        colours += std::abs(standard(0, first) - standard(1, third));
        neighbours += std::abs(standard(0, first) - standard(0, next));
    }
    return colours > kLeastRatio / slack * neighbours && colours < kMostRatio * slack * neighbours;
}

/// The gradients along one row, after a box filter of `box` pixels. Strong edges are damped, so that a few of them
/// cannot dominate.
std::vector<float> detailOfRow(const ImageView& item, Index y, Index box) {
    std::vector<float> row(item.width() / box * box);
    item.readRow(1, y, 0, row);
    std::vector<float> detail;
    detail.reserve(row.size());
    const auto sumAt = [&](Index at) { return std::accumulate(row.begin() + at, row.begin() + at + box, 0.0F); };
    for (Index at = 0; at + 3 * box <= std::ssize(row); at += box) {
        const float step = sumAt(at + 2 * box) - sumAt(at);
        detail.push_back(std::isfinite(step) ? std::copysign(std::sqrt(std::abs(step)), step) : 0);
    }
    return detail;
}

/// The gradients of 16 rows at one x. They are stored side by side so that the compiler vectorizes their products.
using Column = std::array<float, 16>;

std::vector<Column> detailOfColumns(const ImageView& item, Index box) {
    constexpr Index kRows = std::tuple_size_v<Column>;
    std::vector<Column> columns;
    for (Index number = 0; number < kRows; ++number) {
        const std::vector<float> row = detailOfRow(item, spread(number, kRows, item.height()), box);
        columns.resize(row.size());
        for (std::size_t at = 0; at < row.size(); ++at)
            columns[at][number] = row[at];
    }
    return columns;
}

double productAtLag(std::span<const Column> columns, Index lag) {
    Column sums{};
    for (Index at = lag; at < std::ssize(columns); ++at)
#pragma GCC unroll 16
        for (std::size_t row = 0; row < sums.size(); ++row)
            sums[row] += columns[at][row] * columns[at - lag][row];
    return std::accumulate(sums.begin(), sums.end(), 0.0);
}

/// The period of the rows in pixels, by autocorrelation, if they repeat only a few times.
std::optional<Index> periodAlongRows(const ImageView& item) {
    // Tiled copies correlate by 0.45 and more, and no part of 214 photos correlated with another by more than 0.25.
    constexpr double kRepeats = 0.38;
    // Three copies fill the side, and a crop leaves fewer. Shorter periods are fences, tiles and text.
    constexpr double kShortestPeriod = 0.29;
    constexpr double kFirstLag = 0.08;
    constexpr double kLastLag = 0.8;
    const Index box = ceilDiv(item.width(), kLongestRow);
    const std::vector<Column> columns = detailOfColumns(item, box);
    const Index length = std::ssize(columns);
    const auto lagAt = [&](double share) { return static_cast<Index>(share * static_cast<double>(length)); };
    std::vector<double> energyBefore(length + 1);
    for (Index at = 0; at < length; ++at)
        energyBefore[at + 1] = energyBefore[at] + productAtLag({&columns[at], 1}, 0);
    std::vector<double> correlations(lagAt(kLastLag));
    for (Index lag = lagAt(kFirstLag); lag < std::ssize(correlations); ++lag) {
        const double energy = energyBefore[length - lag] * (energyBefore[length] - energyBefore[lag]);
        correlations[lag] = energy > 0 ? productAtLag(columns, lag) / std::sqrt(energy) : 0;
    }
    // Finds the first lag with a high correlation, and then climbs to the top of that peak.
    auto peak = std::ranges::find_if(correlations, [](double correlation) { return correlation > kRepeats; });
    if (peak == correlations.end() || peak - correlations.begin() < lagAt(kShortestPeriod))
        return std::nullopt;
    while (peak + 1 != correlations.end() && peak[1] > peak[0])
        ++peak;
    return (peak - correlations.begin()) * box;
}

/// Copies in a grid repeat along its diagonal too, whereas two chance repeats have nothing to do with each other.
bool repeatsDiagonally(const ImageView& item, TiledCopies copies) {
    constexpr Index kMostRows = 64;
    constexpr double kRepeatsAgain = 0.25;
    const Index box = ceilDiv(item.width(), kLongestRow);
    const Index lag = copies.across / box;
    const Index overlap = item.height() - copies.down;
    const Index rows = std::min(overlap, kMostRows);
    double product = 0;
    double energyAbove = 0;
    double energyBelow = 0;
    for (Index number = 0; number < rows; ++number) {
        const Index y = spread(number, rows, overlap);
        const std::vector<float> above = detailOfRow(item, y, box);
        const std::vector<float> below = detailOfRow(item, y + copies.down, box);
        for (Index at = 0; at + lag < std::ssize(above); ++at) {
            product += above[at] * below[at + lag];
            energyAbove += above[at] * above[at];
            energyBelow += below[at + lag] * below[at + lag];
        }
    }
    return product > kRepeatsAgain * std::sqrt(energyAbove * energyBelow);
}

} // namespace

std::optional<TiledCopies> findTiledCopies(const ImageView& item) {
    // A copy of fewer than 16 pixels a side has too little detail to be told from chance.
    constexpr Index kSmallestSide = 48;
    if (item.channels() != 3 || std::min(item.width(), item.height()) < kSmallestSide)
        return std::nullopt;
    // Every item of a batch gets the test with few samples, and only an item that repeats gets the full test.
    constexpr Index kQuickSamples = 32;
    constexpr double kQuickSlack = 1.4;
    constexpr Index kFullSamples = 256;
    if (!channelsDifferLikeNeighbours(item, kQuickSamples, kQuickSlack))
        return std::nullopt;
    const std::optional<Index> across = periodAlongRows(item);
    const std::optional<Index> down = across ? periodAlongRows(oriented(item, {.transposed = true})) : std::nullopt;
    if (!across || !down || !repeatsDiagonally(item, {*across, *down}) ||
        !channelsDifferLikeNeighbours(item, kFullSamples, 1))
        return std::nullopt;
    return TiledCopies{*across, *down};
}

} // namespace ti
