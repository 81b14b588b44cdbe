#include "core/ops/values/round_levels.hpp"

#include <cmath>

namespace ti::op {

std::string RoundLevels::description() {
    return "clip";
}

double RoundLevels::map(Index /*channel*/, double value) {
    return std::clamp(std::nearbyint(value), 0.0, kWhite);
}

DType RoundLevels::resultType(DType input) {
    return input;
}

std::string RoundLevels::python(const Python& /*language*/) {
    return "x = x.round().clip(0, 255)";
}

std::string RoundLevels::openCv() {
    return "x.convertTo(x, CV_8U);  // Rounds and clips.";
}

} // namespace ti::op
