#include "core/ops/values/round.hpp"

#include <cmath>

namespace ti::op {

std::string Round::description() {
    return "round";
}

double Round::map(Index /*channel*/, double value) {
    return std::nearbyint(value);
}

DType Round::resultType(DType input) {
    return input;
}

std::string Round::python(const Python& /*language*/) {
    return "x = x.round()";
}

std::string Round::openCv() {
    return "x.convertTo(x, CV_32S);\nx.convertTo(x, CV_32F);";
}

} // namespace ti::op
