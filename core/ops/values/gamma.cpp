#include "core/ops/values/gamma.hpp"

#include "core/base/number_text.hpp"

#include <cmath>

namespace ti::op {

double ToneCurve::operator()(double unit) const {
    if (!isSrgb)
        return std::pow(unit, exponent);
    // The constants of IEC 61966-2-1.
    if (exponent > 1)
        return unit <= 0.04045 ? unit / 12.92 : std::pow((unit + 0.055) / 1.055, 2.4);
    return unit <= 0.0031308 ? unit * 12.92 : 1.055 * std::pow(unit, 1 / 2.4) - 0.055;
}

std::string Gamma::description() const {
    if (curve.isSrgb)
        return curve.exponent > 1 ? "convert sRGB to linear light" : "convert linear light to sRGB";
    return "apply a gamma of " + numberText(curve.exponent, 3);
}

double Gamma::map(Index channel, double value) const {
    return levels.value(channel, kWhite * curve(std::max(levels.level(channel, value), 0.0) / kWhite));
}

DType Gamma::resultType(DType /*input*/) {
    return DType::Float32;
}

} // namespace ti::op
