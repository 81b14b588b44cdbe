#include "core/stats/histogram.hpp"

#include "core/stats/tiling.hpp"

#include <algorithm>
#include <mutex>

namespace ti {
namespace {

constexpr Index kBinningBlock = 1024;
/// Neighbouring pixels tend to share a bin. Counting them into separate copies of the histogram keeps consecutive
/// increments independent of each other.
constexpr Index kCopies = 4;

/// Counts values into bins. Two extra slots, one before and one after the bins, take the values that are out of range.
class BinCounter {
public:
    explicit BinCounter(const Histogram& histogram)
        : m_low(histogram.low), m_scale(1 / histogram.width), m_slots(std::ssize(histogram.counts) + 2),
          m_counts(kCopies * m_slots) {}

    void add(std::span<const double> values) {
        std::array<std::int32_t, kBinningBlock> slots; // NOLINT(*-member-init): filled before use, and too hot to zero.
        const auto last = static_cast<double>(m_slots - 1);
        for (Index at = 0; at < std::ssize(values); ++at) {
            const double slot = (values[at] - m_low) * m_scale + 1;
            const double atLeastFirst = slot > 0 ? slot : 0; // NaN goes to the first slot too.
            slots[at] = static_cast<std::int32_t>(atLeastFirst < last ? atLeastFirst : last);
        }
        for (Index at = 0; at < std::ssize(values); ++at)
            ++m_counts[slots[at] * kCopies + at % kCopies];
    }

    void mergeInto(Histogram& histogram) const {
        for (Index at = kCopies; at < kCopies * (m_slots - 1); ++at)
            histogram.counts[at / kCopies - 1] += m_counts[at];
    }

private:
    double m_low;
    double m_scale;
    Index m_slots;
    std::vector<Index> m_counts;
};

void countImage(const ImageView& image, std::vector<BinCounter>& counters) {
    std::array<double, kBinningBlock> values{};
    for (Index y = 0; y < image.height(); ++y) {
        for (Index x = 0; x < image.width(); x += kBinningBlock) {
            const auto block = std::span(values).first(std::min(kBinningBlock, image.width() - x));
            for (Index c = 0; c < image.channels(); ++c) {
                image.readRow(c, y, x, block);
                counters[c % std::ssize(counters)].add(block);
            }
        }
    }
}

} // namespace

Histogram Histogram::over(const Moments& values, double step, Index mostBins) {
    if (values.count == 0)
        return {0, 1, std::vector<Index>(1)};
    const auto most = static_cast<double>(mostBins);
    const double range = values.max - values.min;
    if (step > 0 && std::isfinite(range / step)) {
        const double points = std::round(range / step) + 1;
        const double perBin = std::ceil(points / most);
        return {values.min - step / 2, perBin * step,
                std::vector<Index>(static_cast<Index>(std::ceil(points / perBin)))};
    }
    if (range == 0) {
        const double width = std::max(std::abs(values.min) / most, 1 / most);
        return {values.min - width / 2, width, std::vector<Index>(1)};
    }
    // The bins span slightly more than the range, so that the largest value falls inside the last bin.
    return {values.min, (values.max / most - values.min / most) * (1 + 1e-9), std::vector<Index>(mostBins)};
}

void countInto(std::vector<Histogram>& histograms, const ImageView& view, const Control& control) {
    if (view.members) {
        for (const ImageView& member : *view.members)
            countInto(histograms, member, control.silent());
        return;
    }
    const std::vector<Tile> tiles = tilesOf(view);
    const std::vector<BinCounter> empty(histograms.begin(), histograms.end());
    std::mutex mutex;
    parallelFor(std::ssize(tiles), control, [&](Index number) {
        std::vector<BinCounter> counters = empty;
        for (Index item = tiles[number].firstItem; item < tiles[number].endItem; ++item)
            countImage(cropped(view.item(item), tiles[number].region), counters);
        const std::scoped_lock lock(mutex);
        for (std::size_t at = 0; at < counters.size(); ++at)
            counters[at].mergeInto(histograms[at]);
    });
}

} // namespace ti
