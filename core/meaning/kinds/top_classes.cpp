#include "core/meaning/kinds/top_classes.hpp"

#include <algorithm>
#include <cmath>

namespace ti {

std::vector<TopClasses> topClassesOf(const Tensor& scores) {
    constexpr Index kTop = 5;
    // This is more rows than a batch has, and few enough to list.
    constexpr Index kMostRows = 1024;
    if (scores.rank() == 0 || scores.size() == 0)
        return {};
    std::vector<double> values(scores.shape.back());
    std::vector<TopClasses> rows(std::min(scores.size() / std::ssize(values), kMostRows));
    for (Index row = 0; row < std::ssize(rows); ++row) {
        readElements(scores.encoding, scores.address(unravel(row * std::ssize(values), scores.shape)),
                     scores.strides.back(), values);
        Shape ids = countingUp(std::ssize(values));
        std::erase_if(ids, [&](Index id) { return std::isnan(values[id]); });
        const auto last = ids.begin() + std::min(std::ssize(ids), kTop);
        std::ranges::partial_sort(ids, last, {}, [&](Index id) { return std::pair(-values[id], id); });
        for (auto id = ids.begin(); id != last; ++id)
            rows[row].push_back({*id, values[*id]});
    }
    return rows;
}

} // namespace ti
