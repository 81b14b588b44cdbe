#include "core/ops/axes/flip.hpp"

#include "core/ops/codegen/opencv.hpp"

#include <fmt/core.h>

namespace ti::op {

std::string Flip::description() const {
    return fmt::format("reverse axis {}", axis);
}

Tensor Flip::apply(const Tensor& tensor) const {
    const int along = axisIn(tensor.rank(), axis);
    Tensor result = tensor;
    if (tensor.size() > 0)
        result.origin += (tensor.shape[along] - 1) * tensor.strides[along];
    result.strides[along] = -tensor.strides[along];
    return result;
}

std::optional<Op> Flip::inverse() const {
    return *this;
}

std::string Flip::python(const Python& language) const {
    if (language.isTorch())
        return fmt::format("x = x.flip({})", axis);
    // torch.from_numpy refuses the negative stride of NumPy's view, and so do the processors that call it.
    return Python::subscripted(axis, "::-1") + (language.isJax() ? "" : ".copy()");
}

std::string Flip::openCv() const {
    return fmt::format("{{\n    const int axis = {}, rows = x.size[axis], columns = x.step1(axis);\n"
                       "    for (size_t start = 0; start < x.total(); start += rows * columns) {{\n"
                       "        cv::Mat block(rows, columns, x.type(), x.data + start * x.elemSize());\n"
                       "        cv::flip(block, block, 0);\n    }}\n}}",
                       opencv::axisOf(axis));
}

} // namespace ti::op
