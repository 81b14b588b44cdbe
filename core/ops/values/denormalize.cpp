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
    const Python::Constant scale = language.constant("scale", scaling.deviation, axis);
    const Python::Constant offset = language.constant("offset", scaling.mean, axis);
    std::string value = language.converted(DType::Float32);
    if (scaling.deviation != Scaling{}.deviation)
        value += " * " + scale.name;
    if (scaling.mean != Scaling{}.mean)
        value += offset.name.starts_with('-') ? " - " + offset.name.substr(1) : " + " + offset.name;
    return scale.definition + offset.definition + "x = " + value;
}

std::string Denormalize::openCv() const {
    const auto& [mean, deviation] = scaling;
    if (scaling.isUniform())
        return fmt::format("x.convertTo(x, CV_32F, {}, {});", literalOf(deviation[0]), literalOf(mean[0]));
    return opencv::perChannel(opencv::arrayOf("scale", deviation) + ", " + opencv::arrayOf("offset", mean),
                              "v * scale[c] + offset[c]", axis);
}

} // namespace ti::op
