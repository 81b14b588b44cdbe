#include "core/ops/storage/assert.hpp"

#include "core/base/error.hpp"
#include "core/base/number_text.hpp"
#include "core/ops/codegen/opencv.hpp"

#include <fmt/core.h>

namespace ti::op {

std::string Assert::description() const {
    return fmt::format("assert {} {}", nameOf(dtype), shapeText(shape));
}

Tensor Assert::apply(const Tensor& tensor) const {
    if (tensor.shape != shape || tensor.dtype() != dtype)
        reject("it is {} {}", nameOf(tensor.dtype()), shapeText(tensor.shape));
    return tensor;
}

std::string Assert::python(const Python& language) const {
    return fmt::format("assert tuple(x.shape) == {}\nassert x.dtype == {}", shapeText(shape), language.typeOf(dtype));
}

std::string Assert::openCv() const {
    return fmt::format("CV_Assert(({} == std::vector<int>{}) && x.depth() == {});", opencv::kShape,
                       opencv::listOf(shape), opencv::depthOf(dtype));
}

} // namespace ti::op
