#include "core/ops/storage/move_to.hpp"

#include <fmt/core.h>

namespace ti::op {

std::string MoveTo::description() {
    return "move the tensor";
}

Tensor MoveTo::apply(const Tensor& tensor) const {
    Tensor result = tensor;
    result.device = gpu ? "cuda" : "cpu";
    return result;
}

std::string MoveTo::python(const Python& language) const {
    if (language.isTorch())
        return gpu ? "x = x.cuda()" : "x = x.cpu()";
    if (language.isJax())
        return fmt::format("import jax\nx = jax.device_put(x, jax.devices(\"{}\")[0])", gpu ? "gpu" : "cpu");
    return "# A NumPy array always lives on the CPU.";
}

std::string MoveTo::openCv() {
    return "// A cv::Mat always lives on the CPU.";
}

} // namespace ti::op
