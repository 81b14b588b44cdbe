#include "core/trace/targets/coordinates.hpp"

#include <cmath>

namespace ti {
namespace {

/// The columns and formats, without units.
std::vector<TableReading> layoutsOf(const Shape& table) {
    std::vector<TableReading> layouts;
    const Index width = table.back();
    for (const bool isYFirst : {false, true}) {
        if (isShapeOfBoxes(table)) {
            for (Index column = 0; column + 4 <= width; ++column)
                for (const BoxForm form : kBoxForms)
                    layouts.push_back({width, column, form, isYFirst});
            continue;
        }
        for (const Index length : {2, 3})
            if (table.size() == 1 ? width % length == 0 : width == length)
                layouts.push_back({.rowLength = length, .isYFirst = isYFirst});
    }
    return layouts;
}

std::vector<TableReading> inUnits(const Shape& table, const std::vector<Motion>& units) {
    std::vector<TableReading> readings;
    for (TableReading layout : layoutsOf(table)) {
        for (const Motion& unit : units) {
            layout.toPixels = unit;
            layout.isNormalized = unit.xx > 1;
            readings.push_back(layout);
        }
    }
    return readings;
}

} // namespace

std::vector<Corners> TableReading::shapesIn(const Tensor& table) const {
    const std::vector<double> values = table.values();
    std::vector<Corners> shapes;
    for (Index start = 0; start + rowLength <= std::ssize(values); start += rowLength) {
        const double* row = &values[start + column];
        BoxNumbers numbers{row[0], row[1], row[form ? 2 : 0], row[form ? 3 : 1]};
        const bool isHidden = !form && ((row[0] <= 0 && row[0] == row[1]) || (rowLength == 3 && row[2] == 0));
        if (isHidden || isPaddingBox(numbers) || !std::isfinite(numbers[0] + numbers[1] + numbers[2] + numbers[3]))
            continue;
        if (isYFirst)
            numbers = {numbers[1], numbers[0], numbers[3], numbers[2]};
        const Corners box = Corners::of(numbers, {form.value_or(BoxForm::Xyxy)}, {});
        const Point first = toPixels({box.left, box.top});
        const Point second = toPixels({box.right, box.bottom});
        shapes.push_back({first.x, first.y, second.x, second.y});
    }
    return shapes;
}

bool isShapeOfBoxes(const Shape& shape) {
    return shape.size() > 1 ? shape.back() >= 4 : shape == Shape{4};
}

std::vector<TableReading> plainReadingsOf(const Shape& table, Sides image) {
    return inUnits(table, {Motion{}, Motion::scaling(image.width, image.height)});
}

std::vector<TableReading> encodedReadingsOf(const Shape& table, Sides image) {
    const Motion whole = Motion::scaling(image.width, image.height);
    const double longest = std::max(image.width, image.height);
    std::vector units{Motion::shift(0.5, 0.5).then(whole),
                      Motion::shift(1, 1).then(Motion::scaling(0.5, 0.5)).then(whole),
                      Motion::scaling(longest, longest), Motion::scaling(0.001, 0.001).then(whole)};
    for (const double stride : {2, 4, 8, 16, 32})
        units.push_back(Motion::scaling(stride, stride));
    return inUnits(table, units);
}

bool lieIn(Sides image, const std::vector<Corners>& shapes, bool areBoxes) {
    // Annotations often overhang their image a little.
    constexpr double kOverhang = 0.03;
    Index inside = 0;
    double largest = 0;
    for (const Corners& shape : shapes) {
        const bool isInside = shape.left >= -kOverhang * image.width && shape.top >= -kOverhang * image.height &&
                              shape.right <= (1 + kOverhang) * image.width &&
                              shape.bottom <= (1 + kOverhang) * image.height;
        inside += isInside && !shape.isCrossed() && !(areBoxes && shape.isEmpty()) ? 1 : 0;
        largest = std::max({largest, shape.right, shape.bottom});
    }
    // Numbers from 0 to 1 are not pixels.
    return largest > 2 && 4 * inside >= 3 * std::ssize(shapes);
}

} // namespace ti
