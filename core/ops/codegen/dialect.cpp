#include "core/ops/codegen/dialect.hpp"

#include "core/base/names.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

constexpr std::array<std::string_view, 4> kDialectNames{"numpy", "torch", "jax", "opencv"};

} // namespace

std::string_view titleOf(Dialect dialect) {
    constexpr std::array<std::string_view, 4> kTitles{"NumPy", "PyTorch", "JAX", "OpenCV C++"};
    return kTitles[static_cast<std::size_t>(dialect)];
}

std::string_view nameOf(Dialect dialect) {
    return kDialectNames[static_cast<std::size_t>(dialect)];
}

Dialect parseDialect(std::string_view name) {
    return parseName<Dialect>("dialect", kDialectNames, name);
}

std::string literalOf(double value) {
    return fmt::format("{:.9g}", value);
}

} // namespace ti
