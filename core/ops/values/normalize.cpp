#include "core/ops/values/normalize.hpp"

#include "core/ops/codegen/opencv.hpp"
#include "core/ops/values/denormalize.hpp"

#include <fmt/core.h>

namespace ti::op {

std::string Normalize::description() const {
    return "apply " + scaling.description();
}

double Normalize::map(Index channel, double value) const {
    return scaling.value(channel, value);
}

DType Normalize::resultType(DType /*input*/) {
    return DType::Float32;
}

std::optional<Op> Normalize::inverse() const {
    return Denormalize{scaling, axis};
}

std::string Normalize::python(const Python& language) const {
    const Python::Constant mean = language.constant("mean", scaling.mean, axis);
    const Python::Constant deviation = language.constant("std", scaling.deviation, axis);
    std::string value = language.converted(DType::Float32);
    if (scaling.mean != Scaling{}.mean)
        value = "(" + value + (mean.name.starts_with('-') ? " + " + mean.name.substr(1) : " - " + mean.name) + ")";
    if (scaling.deviation != Scaling{}.deviation)
        value += " / " + deviation.name;
    return mean.definition + deviation.definition + "x = " + value;
}

std::string Normalize::openCv() const {
    const auto& [mean, deviation] = scaling;
    if (scaling.isUniform())
        return fmt::format("x.convertTo(x, CV_32F, 1.0 / {0}, -1.0 * {1} / {0});", literalOf(deviation[0]),
                           literalOf(mean[0]));
    return opencv::withScaling(scaling, axis, "pixels -= mean;\ncv::divide(pixels, deviation, pixels);",
                               "(plane - mean[n % 3]) / deviation[n % 3]");
}

} // namespace ti::op
