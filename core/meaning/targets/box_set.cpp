#include "core/meaning/targets/box_set.hpp"

#include <cmath>

namespace ti {

void BoxSet::add(std::string key, std::span<const double> table, Sides image, BoxColumns columns) {
    keys.push_back(std::move(key));
    images.push_back({image, {}});
    rows.emplace_back();
    classes.emplace_back();
    const Index width = columns.classColumn ? 5 : 4;
    for (Index row = 0; row < std::ssize(table) / width; ++row) {
        BoxNumbers numbers{};
        std::copy_n(table.begin() + row * width + (columns.classColumn == 0 ? 1 : 0), 4, numbers.begin());
        if (!std::ranges::all_of(numbers, [](double number) { return std::isfinite(number); }))
            continue;
        if (isPaddingBox(numbers) && numbers[0] < 0) {
            padding = numbers[0];
            continue;
        }
        if (isPaddingBox(numbers) && columns.padsWithZeros)
            continue;
        images.back().boxes.push_back(numbers);
        rows.back().push_back(row);
        if (columns.classColumn)
            classes.back().push_back(static_cast<Index>(table[row * width + *columns.classColumn]));
    }
}

} // namespace ti
