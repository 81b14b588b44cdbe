#include "core/meaning/recipes/value_sample.hpp"

#include <algorithm>
#include <bit>

namespace ti {

namespace {

/// The distinct finite values in ascending order. Pixels repeat, so counting them in a hash table first leaves far
/// fewer to sort.
std::vector<ValueSample::Value> distinctAmong(std::span<const double> values) {
    constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15; // Spreads any pattern of bits over the slots.
    const auto slotBits = static_cast<unsigned>(std::bit_width(values.size())) + 1;
    std::vector<std::uint32_t> slots(std::size_t{1} << slotBits); // A position in `distinct`, counted from 1.
    std::vector<ValueSample::Value> distinct;
    for (const double value : values) {
        if (!std::isfinite(value))
            continue;
        std::size_t slot = value == 0 ? 0 : std::bit_cast<std::uint64_t>(value) * kGoldenRatio >> (64 - slotBits);
        while (slots[slot] != 0 && distinct[slots[slot] - 1].value != value)
            slot = (slot + 1) & (slots.size() - 1);
        if (slots[slot] == 0) {
            distinct.push_back({value, 0});
            slots[slot] = static_cast<std::uint32_t>(distinct.size());
        }
        ++distinct[slots[slot] - 1].count;
    }
    std::ranges::sort(distinct, {}, &ValueSample::Value::value);
    return distinct;
}

} // namespace

Index recipeChannels(const ImageView& view) {
    return hasColourCount(view.channels()) ? 3 : 1;
}

ValueSample ValueSample::of(const ImageView& item, std::span<const Moments> moments, Index pixels) {
    // Neighbours share a cache line, so taking a few at each place is nearly free.
    constexpr Index kRun = 8;
    ValueSample sample;
    sample.dtype = item.encoding.dtype;
    const Index lists = recipeChannels(item);
    const Index perList = lists == 1 ? item.channels() : 1;
    const Index run = std::min(kRun, item.width());
    const Index runsPerRow = ceilDiv(item.width(), run);
    const Index available = runsPerRow * item.height() * perList;
    const Index runs = std::min(available, ceilDiv(pixels, run));
    sample.pixels = runs * run;

    std::vector<double> values;
    for (Index list = 0; list < lists; ++list) {
        values.resize(sample.pixels);
        for (Index number = 0; number < runs; ++number) {
            const Index place = samplePosition(number, runs, available);
            const Index row = place / runsPerRow;
            item.readRow(list + row / item.height(), row % item.height(),
                         std::min(place % runsPerRow * run, item.width() - run),
                         std::span(values).subspan(number * run, run));
        }
        const Moments extremes = lists == 1 ? pooled(moments) : moments[list];
        values.insert(values.end(), {extremes.min, extremes.max});
        sample.channels.push_back(distinctAmong(values));
    }
    const auto allValues = [&](auto test) {
        return std::ranges::all_of(sample.channels,
                                   [&](const auto& list) { return std::ranges::all_of(list, test, &Value::value); });
    };
    sample.allWhole = allValues([](double value) { return value == std::nearbyint(value); });
    for (const DType narrow : {DType::BFloat16, DType::Float16}) {
        if (isFloat(sample.dtype) && allValues([&](double value) { return roundedTo(narrow, value) == value; })) {
            sample.precision = narrow;
            break;
        }
    }
    if (isFloat(sample.dtype) && sizeOf(sample.dtype) == 1)
        sample.precision = sample.dtype;
    return sample;
}

Index ValueSample::distinct() const {
    Index count = 0;
    for (const auto& list : channels)
        count += std::ssize(list);
    return count;
}

} // namespace ti
