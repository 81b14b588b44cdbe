#include "core/stats/scan.hpp"

#include "core/stats/kernels.hpp"
#include "core/stats/tiling.hpp"

#include <algorithm>

namespace ti {
namespace {

/// How many elements are decoded at a time: 12 KiB of floats, which stay in the L1 cache.
constexpr Index kBlock = 128 * kLanes;
/// How many elements are summed around one pivot. The span is short enough that an outlier as the pivot costs no
/// visible precision.
constexpr Index kSpan = 16 * kBlock;
/// Limits the per-item statistics to 56 MiB. In a larger dataset, only the first items are diagnosed.
constexpr Index kMostItemsKept = 250'000;

/// A run of elements that lie `stride` bytes apart and cycle through the channels.
struct Run {
    Encoding encoding;
    const std::byte* first;
    Index stride;
    Index count;
};

/// The scalar path, for runs that contain NaN or Inf or are too short for SIMD.
void addScalar(const Run& run, std::span<Moments> out) {
    std::array<double, kBlock> values; // NOLINT(*-member-init): filled before use, and too hot to zero.
    const Index period = std::ssize(out);
    for (Index done = 0; done < run.count; done += kBlock) {
        const Index count = std::min(kBlock, run.count - done);
        readElements(run.encoding, run.first + done * run.stride, run.stride, std::span(values).first(count));
        for (Index channel = 0; channel < period; ++channel) {
            Moments part;
            long double sum = 0;
            for (Index at = channel; at < count; at += period) {
                if (!std::isfinite(values[at])) {
                    part.add(values[at]);
                    continue;
                }
                ++part.count;
                sum += values[at];
                part.min = std::min(part.min, values[at]);
                part.max = std::max(part.max, values[at]);
            }
            part.mean = static_cast<double>(sum / static_cast<long double>(std::max<Index>(part.count, 1)));
            for (Index at = channel; at < count; at += period)
                if (std::isfinite(values[at]))
                    part.squaredDeviations += (values[at] - part.mean) * (values[at] - part.mean);
            out[channel].merge(part);
        }
    }
}

template <class Real>
void accumulateDecoded(const Run& run, LaneSums& sums) {
    alignas(64) std::array<Real, kBlock> values; // NOLINT(*-member-init): filled before use, and too hot to zero.
    for (Index done = 0; done < run.count; done += kBlock) {
        const Index count = std::min(kBlock, run.count - done);
        readElements(run.encoding, run.first + done * run.stride, run.stride, std::span(values).first(count));
        accumulate(values.data(), count / kLanes, sums);
    }
}

template <class Real>
bool needsNoDecoding(const Run& run, DType dtype) {
    return run.encoding == Encoding{dtype} && run.stride == sizeof(Real) &&
           reinterpret_cast<std::uintptr_t>(run.first) % alignof(Real) == 0;
}

/// The SIMD path. `run.count` must be a multiple of `kLanes`.
void addVectorized(const Run& run, std::span<Moments> out) {
    const Index period = std::ssize(out);
    LaneSums sums;
    readElements(run.encoding, run.first, run.stride, std::span(sums.pivot).first(period));
    for (Index lane = period; lane < kLanes; ++lane)
        sums.pivot[lane] = sums.pivot[lane - period];
    sums.min = sums.max = sums.pivot;
    if (needsNoDecoding<float>(run, DType::Float32))
        accumulate(reinterpret_cast<const float*>(run.first), run.count / kLanes, sums);
    else if (needsNoDecoding<double>(run, DType::Float64))
        accumulate(reinterpret_cast<const double*>(run.first), run.count / kLanes, sums);
    else if (fitsFloat32(run.encoding.dtype))
        accumulateDecoded<float>(run, sums);
    else
        accumulateDecoded<double>(run, sums);

    if (!std::ranges::all_of(sums.squares, [](double squares) { return std::isfinite(squares * kLanes); })) {
        addScalar(run, out);
        return;
    }
    for (Index channel = 0; channel < period; ++channel) {
        Moments part{run.count / period};
        double sum = 0;
        double squares = 0;
        for (Index lane = channel; lane < kLanes; lane += period) {
            sum += sums.sum[lane];
            squares += sums.squares[lane];
            part.min = std::min(part.min, sums.min[lane]);
            part.max = std::max(part.max, sums.max[lane]);
        }
        const double offset = sum / static_cast<double>(part.count);
        part.mean = sums.pivot[channel] + offset;
        part.squaredDeviations = std::max(squares - sum * offset, 0.0);
        out[channel].merge(part);
    }
}

void addRun(Run run, std::span<Moments> out) {
    while (run.count >= kLanes) {
        const Index count = std::min(kSpan, run.count / kLanes * kLanes);
        addVectorized({run.encoding, run.first, run.stride, count}, out);
        run.first += count * run.stride;
        run.count -= count;
    }
    addScalar(run, out);
}

/// Adds the image in the longest runs that its strides allow.
void addImage(ImageView image, std::span<Moments> out) {
    if (std::abs(image.row.stride) < std::abs(image.column.stride) || image.width() == 1)
        std::swap(image.row, image.column);
    if (image.row.stride == image.width() * image.column.stride) {
        image.column.size = image.pixels();
        image.row.size = 1;
    }
    const Index channels = image.channels();
    const bool interleaved = kLanes % channels == 0 && image.column.stride == channels * image.channel.stride;
    // Other channels-last data is read in short pieces, so that all channels are served by one load from memory.
    const bool channelsLast = std::abs(image.channel.stride) < std::abs(image.column.stride) && !interleaved;
    const Index piece = channelsLast ? kBlock / 4 : image.width();
    for (Index y = 0; y < image.height(); ++y) {
        for (Index x = 0; x < image.width(); x += piece) {
            const Index count = std::min(piece, image.width() - x);
            if (interleaved)
                addRun({image.encoding, image.address(0, y, x), image.channel.stride, count * channels}, out);
            for (Index c = 0; c < channels && !interleaved; ++c)
                addRun({image.encoding, image.address(c, y, x), image.column.stride, count}, out.subspan(c, 1));
        }
    }
}

void mergeIntoItem(std::span<const Moments> channels, Index item, Statistics& statistics) {
    if (item >= statistics.itemsKept())
        return;
    for (Index c = 0; c < std::ssize(channels); ++c)
        statistics.byItem[item * statistics.perItem + c % statistics.perItem].merge(channels[c]);
}

Statistics scanList(const ImageView& list, const Control& control) {
    std::vector<Statistics> byMember(list.items());
    parallelFor(list.items(), control, [&](Index item) { byMember[item] = scan(list.item(item), control.silent()); });
    Statistics statistics{.channels = std::vector<Moments>(list.channels()), .perItem = byMember[0].perItem};
    for (const Statistics& member : byMember) {
        statistics.byItem.insert(statistics.byItem.end(), member.byItem.begin(), member.byItem.end());
        for (Index c = 0; c < list.channels(); ++c)
            statistics.channels[c].merge(member.channels[c]);
    }
    statistics.all = pooled(statistics.channels);
    return statistics;
}

} // namespace

Statistics scan(const ImageView& view, const Control& control) {
    if (view.members)
        return scanList(view, control);
    const std::vector<Tile> tiles = tilesOf(view);
    Statistics statistics;
    if (tiles.empty())
        return statistics;
    statistics.channels.resize(view.channels());
    statistics.perItem = view.channels() <= kMostColourChannels ? view.channels() : 1;
    statistics.byItem.resize(std::min(view.items(), kMostItemsKept) * statistics.perItem);

    const bool wholeItems = tiles.front().region == view.bounds();
    std::vector<std::vector<Moments>> byTile(tiles.size());
    parallelFor(std::ssize(tiles), control, [&](Index number) {
        const Tile& tile = tiles[number];
        std::vector<Moments> total(view.channels());
        std::vector<Moments> ofItem;
        for (Index item = tile.firstItem; item < tile.endItem; ++item) {
            ofItem.assign(view.channels(), {});
            addImage(cropped(view.item(item), tile.region), ofItem);
            if (wholeItems)
                mergeIntoItem(ofItem, item, statistics);
            for (Index c = 0; c < view.channels(); ++c)
                total[c].merge(ofItem[c]);
        }
        byTile[number] = std::move(total);
    });
    for (Index number = 0; number < std::ssize(tiles); ++number) {
        if (!wholeItems)
            mergeIntoItem(byTile[number], tiles[number].firstItem, statistics);
        for (Index c = 0; c < view.channels(); ++c)
            statistics.channels[c].merge(byTile[number][c]);
    }
    statistics.all = pooled(statistics.channels);
    return statistics;
}

} // namespace ti
