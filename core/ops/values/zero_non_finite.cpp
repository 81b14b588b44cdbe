#include "core/ops/values/zero_non_finite.hpp"

#include <fmt/core.h>

#include <cmath>

namespace ti::op {

std::string ZeroNonFinite::description() {
    return "replace NaN and Inf with 0";
}

double ZeroNonFinite::map(Index /*channel*/, double value) {
    return std::isfinite(value) ? value : 0;
}

DType ZeroNonFinite::resultType(DType input) {
    return input;
}

std::string ZeroNonFinite::python(const Python& language) {
    return fmt::format("x = {}.nan_to_num(x, nan=0.0, posinf=0.0, neginf=0.0)", language.module());
}

std::string ZeroNonFinite::openCv() {
    return "x.convertTo(x, CV_32F);\nx.forEach<float>([](float& v, const int*) { if (!std::isfinite(v)) v = 0; });";
}

} // namespace ti::op
