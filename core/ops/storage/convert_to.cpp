#include "core/ops/storage/convert_to.hpp"

#include <fmt/core.h>

namespace ti::op {

std::string ConvertTo::description() {
    return "convert the array";
}

Tensor ConvertTo::apply(const Tensor& tensor) const {
    Tensor result = tensor;
    result.backend = backend;
    return result;
}

std::string ConvertTo::python(const Python& language) const {
    const std::string array = language.isTorch() ? "x.detach().cpu().numpy()" : "x";
    switch (backend) {
    case Backend::Torch:
        return language.isTorch() ? "x = x" : "import numpy as np, torch\nx = torch.from_numpy(np.array(x))";
    case Backend::Jax: return fmt::format("import jax.numpy as jnp\nx = jnp.asarray({})", array);
    default: return fmt::format("import numpy as np\nx = np.asarray({})", array);
    }
}

std::string ConvertTo::openCv() {
    return "// Backends concern Python only.";
}

} // namespace ti::op
