#include "core/ops/values/cast.hpp"

#include "core/ops/codegen/opencv.hpp"
#include "core/tensor/encode.hpp"

#include <fmt/core.h>

namespace ti::op {

std::string Cast::description() const {
    return fmt::format("convert to {}", nameOf(dtype));
}

double Cast::map(Index /*channel*/, double value) const {
    return castTo(dtype, value);
}

DType Cast::resultType(DType /*input*/) const {
    return dtype;
}

std::string Cast::python(const Python& language) const {
    return "x = " + language.converted(dtype);
}

std::string Cast::openCv() const {
    return fmt::format("x.convertTo(x, {});", opencv::depthOf(dtype));
}

} // namespace ti::op
