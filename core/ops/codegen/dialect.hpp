#pragma once

#include "core/tensor/tensor.hpp"

#include <array>

namespace ti {

/// Python reads and assigns `x` with `np`, `torch` or `jnp` imported. C++ does so with a one-channel `cv::Mat x` of
/// the tensor's shape, as `cv::dnn` uses.
enum class Dialect : std::uint8_t { NumPy, Torch, Jax, OpenCv };

inline constexpr std::array kDialects{Dialect::NumPy, Dialect::Torch, Dialect::Jax, Dialect::OpenCv};

[[nodiscard]] std::string_view titleOf(Dialect dialect);
[[nodiscard]] std::string_view nameOf(Dialect dialect);
[[nodiscard]] Dialect parseDialect(std::string_view name);
[[nodiscard]] inline Dialect dialectOf(Backend backend) {
    return static_cast<Dialect>(backend);
}

/// A constant as source code, to float32's precision.
[[nodiscard]] std::string literalOf(double value);

} // namespace ti
