#include "core/ops/values/gamma.hpp"

#include "core/base/number_text.hpp"

#include <cmath>

namespace ti::op {

std::string Gamma::description() const {
    return "apply a gamma of " + numberText(exponent, 3);
}

double Gamma::map(Index channel, double value) const {
    return levels.value(channel, kWhite * std::pow(std::max(levels.level(channel, value), 0.0) / kWhite, exponent));
}

DType Gamma::resultType(DType /*input*/) {
    return DType::Float32;
}

} // namespace ti::op
