#include "core/ops/axes/add_axis.hpp"

#include "core/ops/codegen/opencv.hpp"

#include <fmt/core.h>

namespace ti::op {

std::string AddAxis::description() const {
    return fmt::format("add an axis at {}", axis);
}

Tensor AddAxis::apply(const Tensor& tensor) const {
    const int place = axisIn(tensor.rank() + 1, axis);
    Tensor result = tensor;
    result.shape.insert(result.shape.begin() + place, 1);
    result.strides.insert(result.strides.begin() + place, 0);
    return result;
}

std::string AddAxis::python(const Python& /*language*/) const {
    return Python::subscripted(axis, "None");
}

std::string AddAxis::openCv() const {
    return fmt::format("{{ auto s = {}; s.insert(s.{} + {}, 1); x = x.reshape(1, s); }}", opencv::kShape,
                       axis < 0 ? "end()" : "begin()", axis < 0 ? axis + 1 : axis);
}

} // namespace ti::op
