#include "core/ops/pictures/warp.hpp"

#include "core/ops/pictures/picture.hpp"

#include <fmt/core.h>

namespace ti::op {

std::string Warp::description() const {
    return fmt::format("resample to {}x{}", width, height);
}

Tensor Warp::apply(const Tensor& tensor) const {
    return tensorOf(warp(cropped(pictureIn(tensor), source), across, down, width, height));
}

} // namespace ti::op
