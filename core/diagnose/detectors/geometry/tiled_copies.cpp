#include "core/diagnose/detectors/geometry/tiled_copies.hpp"

#include "core/stats/moments.hpp"

#include <numeric>

namespace ti {
namespace {

/// Longer rows are read in means of several pixels.
constexpr Index kLongestRow = 256;

/// In such copies the channels are neighbouring pixels, so they differ about as much as those do. The colours of a
/// photo mostly differ by more, and those of a grey one not at all. Few samples need `slack`, as a factor.
bool hasNeighboursForColours(const ImageView& item, Index count, double slack) {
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
    // Each channel by its own mean and std, which undoes any recipe.
    const auto standard = [&](std::size_t c, double value) { return (value - values[c].mean) / values[c].deviation(); };
    double colours = 0;
    double neighbours = 0;
    for (const auto& [first, third, next] : samples) {
        colours += std::abs(standard(0, first) - standard(1, third));
        neighbours += std::abs(standard(0, first) - standard(0, next));
    }
    return colours > kLeastRatio / slack * neighbours && colours < kMostRatio * slack * neighbours;
}

/// The detail along one row, in means of `box` pixels. Strong edges are softened, so that a few cannot decide.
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

/// The detail of some rows at one place along them. Side by side, the compiler multiplies them all at once.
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

/// The pixels after which the rows repeat, if they do so only a few times.
std::optional<Index> repeatAlongRows(const ImageView& item) {
    // Such copies agree by 0.45 and more, and no part of 214 photos agreed with another by more than 0.25.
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
    std::vector<double> agreements(lagAt(kLastLag));
    for (Index lag = lagAt(kFirstLag); lag < std::ssize(agreements); ++lag) {
        const double energy = energyBefore[length - lag] * (energyBefore[length] - energyBefore[lag]);
        agreements[lag] = energy > 0 ? productAtLag(columns, lag) / std::sqrt(energy) : 0;
    }
    // The first lag that repeats, and then the top of its peak.
    auto peak = std::ranges::find_if(agreements, [](double agreement) { return agreement > kRepeats; });
    if (peak == agreements.end() || peak - agreements.begin() < lagAt(kShortestPeriod))
        return std::nullopt;
    while (peak + 1 != agreements.end() && peak[1] > peak[0])
        ++peak;
    return (peak - agreements.begin()) * box;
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
    // Every item of a batch gets the glance, and only one that repeats the full look.
    constexpr Index kGlance = 32;
    constexpr double kSlackOfGlance = 1.4;
    constexpr Index kLook = 256;
    if (!hasNeighboursForColours(item, kGlance, kSlackOfGlance))
        return std::nullopt;
    const std::optional<Index> across = repeatAlongRows(item);
    const std::optional<Index> down = across ? repeatAlongRows(oriented(item, {.transposed = true})) : std::nullopt;
    if (!across || !down || !repeatsDiagonally(item, {*across, *down}) || !hasNeighboursForColours(item, kLook, 1))
        return std::nullopt;
    return TiledCopies{*across, *down};
}

} // namespace ti
