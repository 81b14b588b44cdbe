#include "core/ops/axes/slice.hpp"

#include "core/base/error.hpp"
#include "core/base/number_text.hpp"
#include "core/ops/codegen/opencv.hpp"

#include <fmt/core.h>

namespace ti::op {

std::string Slice::description() const {
    return fmt::format("keep {}:{} of axis {}", first, end, axis);
}

Tensor Slice::apply(const Tensor& tensor) const {
    const int along = axisIn(tensor.rank(), axis);
    if (first < 0 || end < first || end > tensor.shape[along])
        reject("the shape is {}", shapeText(tensor.shape));
    Tensor result = tensor;
    result.shape[along] = end - first;
    if (result.size() > 0)
        result.origin += first * tensor.strides[along];
    return result;
}

std::string Slice::python(const Python& /*language*/) const {
    return Python::subscripted(axis, fmt::format("{}:{}", first, end));
}

std::string Slice::openCv() const {
    return fmt::format(
        "{{ std::vector<cv::Range> r(x.dims, cv::Range::all()); r[{}] = {{{}, {}}}; x = x(r).clone(); }}",
        opencv::axisOf(axis), first, end);
}

} // namespace ti::op
