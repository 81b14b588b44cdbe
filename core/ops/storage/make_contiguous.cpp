#include "core/ops/storage/make_contiguous.hpp"

namespace ti::op {

std::string MakeContiguous::description() {
    return "make it contiguous";
}

Tensor MakeContiguous::apply(const Tensor& tensor) {
    return tensor.contiguous();
}

std::string MakeContiguous::python(const Python& language) {
    if (language.isTorch())
        return "x = x.contiguous()";
    return language.isJax() ? "x = jnp.asarray(x)" : "x = np.ascontiguousarray(x)";
}

std::string MakeContiguous::openCv() {
    return "x = x.clone();";
}

} // namespace ti::op
