#include "core/stats/quantiles.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace ti {

Quantiles Quantiles::of(const ImageView& view) {
    // With this many samples, the estimate of the first percentile lies between 0.8% and 1.2%, and takes under a
    // millisecond.
    constexpr Index kMostValues = 8192;
    const Index size = view.items() * view.itemSize();
    Shape positions = countingUp(std::min(size, kMostValues));
    for (Index& position : positions)
        position = samplePosition(position, kMostValues, size);
    std::ranges::sort(positions);

    Quantiles quantiles;
    ImageView item;
    Index itemNumber = -1;
    for (const Index position : positions) {
        if (std::exchange(itemNumber, position / view.itemSize()) != position / view.itemSize())
            item = view.item(itemNumber);
        // The images of a list may differ in size from the view.
        const Index pixel = position % view.pixels();
        const double value = item.at(position % view.itemSize() / view.pixels(),
                                     spread(pixel / view.width(), view.height(), item.height()),
                                     spread(pixel % view.width(), view.width(), item.width()));
        if (std::isfinite(value))
            quantiles.m_sorted.push_back(value);
    }
    std::ranges::sort(quantiles.m_sorted);
    return quantiles;
}

double Quantiles::at(double share) const {
    return m_sorted[std::llround(share * static_cast<double>(m_sorted.size() - 1))];
}

Quantiles Quantiles::withoutZeros() const {
    Quantiles rest = *this;
    std::erase(rest.m_sorted, 0.0);
    return rest;
}

} // namespace ti
