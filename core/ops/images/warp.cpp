#include "core/ops/images/warp.hpp"

#include "core/ops/images/image.hpp"

#include <fmt/core.h>

namespace ti::op {

std::string Warp::description() const {
    return fmt::format("resample to {}x{}", width, height);
}

Tensor Warp::apply(const Tensor& tensor) const {
    return tensorOf(warp(cropped(imageIn(tensor), source), across, down, width, height));
}

} // namespace ti::op
