#include "core/ops/values/clip.hpp"

#include "core/base/number_text.hpp"

#include <fmt/core.h>

namespace ti::op {

std::string Clip::description() const {
    return fmt::format("clip to {}..{}", numberText(low), numberText(high));
}

double Clip::map(Index /*channel*/, double value) const {
    return std::clamp(value, low, high);
}

DType Clip::resultType(DType input) {
    return input;
}

std::string Clip::python(const Python& /*language*/) const {
    return fmt::format("x = x.clip({}, {})", literalOf(low), literalOf(high));
}

std::string Clip::openCv() const {
    return fmt::format("cv::max(x, {}, x);\ncv::min(x, {}, x);", literalOf(low), literalOf(high));
}

} // namespace ti::op
