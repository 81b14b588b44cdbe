#include "core/ops/axes/drop_axis.hpp"

#include "core/base/error.hpp"
#include "core/base/number_text.hpp"
#include "core/ops/codegen/opencv.hpp"

#include <fmt/core.h>

namespace ti::op {

std::string DropAxis::description() const {
    return fmt::format("drop axis {}", axis);
}

Tensor DropAxis::apply(const Tensor& tensor) const {
    const int dropped = axisIn(tensor.rank(), axis);
    if (tensor.shape[dropped] != 1)
        reject("the shape is {}", shapeText(tensor.shape));
    Tensor result = tensor;
    result.shape.erase(result.shape.begin() + dropped);
    result.strides.erase(result.strides.begin() + dropped);
    return result;
}

std::string DropAxis::python(const Python& /*language*/) const {
    return Python::subscripted(axis, "0");
}

std::string DropAxis::openCv() const {
    return fmt::format(
        "{{\n    auto shape = {};\n    shape.erase(shape.begin() + {});\n    x = x.clone().reshape(1, shape);\n}}",
        opencv::kShape, opencv::axisOf(axis));
}

} // namespace ti::op
