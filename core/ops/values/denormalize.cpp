#include "core/ops/values/denormalize.hpp"

#include "core/ops/codegen/opencv.hpp"
#include "core/ops/values/normalize.hpp"

#include <fmt/core.h>

namespace ti::op {

std::string Denormalize::description() const {
    return "undo " + scaling.description();
}

double Denormalize::map(Index channel, double value) const {
    return scaling.level(channel, value);
}

DType Denormalize::resultType(DType /*input*/) {
    return DType::Float32;
}

std::optional<Op> Denormalize::inverse() const {
    return Normalize{scaling, axis};
}

std::string Denormalize::python(const Python& language) const {
    const Python::Constant mean = language.constant("mean", scaling.mean, axis);
    const Python::Constant deviation = language.constant("std", scaling.deviation, axis);
    std::string value = language.converted(DType::Float32);
    if (scaling.deviation != Scaling{}.deviation)
        value += " * " + deviation.name;
    if (scaling.mean != Scaling{}.mean)
        value += mean.name.starts_with('-') ? " - " + mean.name.substr(1) : " + " + mean.name;
    return mean.definition + deviation.definition + "x = " + value;
}

std::string Denormalize::openCv() const {
    const auto& [mean, deviation] = scaling;
    if (scaling.isUniform())
        return fmt::format("x.convertTo(x, CV_32F, {}, {});", literalOf(deviation[0]), literalOf(mean[0]));
    return opencv::withScaling(scaling, axis, "cv::multiply(pixels, deviation, pixels);\npixels += mean;",
                               "plane * deviation[n % 3] + mean[n % 3]");
}

} // namespace ti::op
