#include "core/ops/images/resize.hpp"

#include "core/ops/images/image.hpp"

#include <fmt/core.h>

namespace ti::op {

std::string Resize::description() const {
    return fmt::format("resize to {}x{} with {}", across.resized, down.resized, nameOf(filter));
}

Tensor Resize::apply(const Tensor& tensor) const {
    return tensorOf(resample(imageIn(tensor), filter, across, down, eightBit));
}

} // namespace ti::op
