#include "core/ops/boxes/uncross_boxes.hpp"

#include "core/ops/boxes/box_rows.hpp"

namespace ti::op {
namespace {

BoxFormulas uncrossingWith(const std::string& least, const std::string& most) {
    return {namesOfNumbers(BoxForm::Xyxy),
            {least + "(x1, x2)", least + "(y1, y2)", most + "(x1, x2)", most + "(y1, y2)"}};
}

} // namespace

std::string UncrossBoxes::description() {
    return "put each box's smaller corner first";
}

Tensor UncrossBoxes::apply(const Tensor& tensor) {
    return withBoxesMapped(
        tensor, [](const BoxNumbers& numbers) { return Corners::of(numbers, {}, {}).uncrossed().numbers({}, {}); });
}

std::string UncrossBoxes::python(const Python& language) {
    return uncrossingWith(language.module() + ".minimum", language.module() + ".maximum").python(language);
}

std::string UncrossBoxes::openCv() {
    return uncrossingWith("std::min", "std::max").openCv();
}

} // namespace ti::op
