#include "core/ops/axes/transpose.hpp"

#include "core/base/error.hpp"
#include "core/base/number_text.hpp"
#include "core/ops/axes/reorder.hpp"
#include "core/ops/codegen/opencv.hpp"

#include <fmt/core.h>

namespace ti::op {

std::string Transpose::description() const {
    return "transpose by " + shapeText(order);
}

Tensor Transpose::apply(const Tensor& tensor) const {
    if (!std::ranges::is_permutation(order, countingUp(tensor.rank())))
        reject("the shape is {}", shapeText(tensor.shape));
    Tensor result = tensor;
    for (int axis = 0; axis < tensor.rank(); ++axis) {
        result.shape[axis] = tensor.shape[order[axis]];
        result.strides[axis] = tensor.strides[order[axis]];
    }
    return result;
}

std::optional<Op> Transpose::inverse() const {
    return Transpose{placesIn(order)};
}

std::string Transpose::python(const Python& language) const {
    return fmt::format("x = x.{}{}", language.isTorch() ? "permute" : "transpose", shapeText(order));
}

std::string Transpose::openCv() const {
    return fmt::format("{{ cv::Mat t; cv::transposeND(x, {}, t); x = t; }}", opencv::listOf(order));
}

Transpose toOrder(MemoryOrder order, int rank) {
    Shape axes = countingUp(rank);
    std::rotate(axes.end() - 3, axes.end() - (order == MemoryOrder::Planar ? 1 : 2), axes.end());
    return {axes};
}

} // namespace ti::op
