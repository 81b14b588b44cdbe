#include "core/ops/values/multiply.hpp"

#include "core/base/number_text.hpp"

#include <fmt/core.h>

namespace ti::op {

std::string Multiply::description() const {
    return "multiply by " + numberText(factor);
}

double Multiply::map(Index /*channel*/, double value) const {
    return value * factor;
}

DType Multiply::resultType(DType input) {
    return isFloat(input) ? input : DType::Float64;
}

std::optional<Op> Multiply::inverse() const {
    if (factor == 0)
        return std::nullopt;
    return Multiply{1 / factor};
}

std::string Multiply::python(const Python& /*language*/) const {
    // People write x / 255, and not x * 0.00392156863.
    constexpr double kRounding = 1e-9;
    const double divisor = std::round(1 / factor);
    const bool divides = divisor > 1 && std::abs(divisor * factor - 1) < kRounding;
    return divides ? "x = x / " + literalOf(divisor) : "x = x * " + literalOf(factor);
}

std::string Multiply::openCv() const {
    return fmt::format("x.convertTo(x, -1, {});", literalOf(factor));
}

} // namespace ti::op
