#include "core/stats/quantiles.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace ti {

Quantiles Quantiles::of(const ImageView& view) {
    // Puts the first percentile between 0.8% and 1.2%, in under a millisecond.
    constexpr Index kMostValues = 8192;
    const Index size = view.items() * view.itemSize();
    Shape places = countingUp(std::min(size, kMostValues));
    for (Index& place : places)
        place = size > kMostValues ? scatter(place, size) : place;
    std::ranges::sort(places);

    Quantiles quantiles;
    ImageView item;
    Index itemNumber = -1;
    for (const Index place : places) {
        if (std::exchange(itemNumber, place / view.itemSize()) != place / view.itemSize())
            item = view.item(itemNumber);
        // A list's images may be of other sizes than the view.
        const Index pixel = place % view.pixels();
        const double value =
            item.at(place % view.itemSize() / view.pixels(), spread(pixel / view.width(), view.height(), item.height()),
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
