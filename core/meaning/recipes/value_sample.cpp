#include "core/meaning/recipes/value_sample.hpp"

#include <algorithm>

namespace ti {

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
            const Index place = runs == available ? number : scatter(number, available);
            const Index row = place / runsPerRow;
            item.readRow(list + row / item.height(), row % item.height(),
                         std::min(place % runsPerRow * run, item.width() - run),
                         std::span(values).subspan(number * run, run));
        }
        const Moments extremes = lists == 1 ? pooled(moments) : moments[list];
        values.insert(values.end(), {extremes.min, extremes.max});
        std::erase_if(values, [](double value) { return !std::isfinite(value); });
        std::ranges::sort(values);
        auto& distinct = sample.channels.emplace_back();
        for (const double value : values) {
            if (distinct.empty() || distinct.back().value != value)
                distinct.push_back({value, 0});
            ++distinct.back().count;
        }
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
