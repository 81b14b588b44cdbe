#include "core/ops/values/rescale.hpp"

#include "core/base/strings.hpp"
#include "core/ops/codegen/opencv.hpp"

#include <fmt/core.h>

namespace ti::op {
namespace {

std::string literalsOf(const std::vector<Affine>& lines, double Affine::*part) {
    std::vector<std::string> literals;
    for (const Affine& line : lines)
        literals.push_back(literalOf(line.*part));
    return joined(literals);
}

} // namespace

std::string Rescale::description() {
    return "scale and offset each channel";
}

double Rescale::map(Index channel, double value) const {
    return lines.at(channel)(value);
}

DType Rescale::resultType(DType /*input*/) {
    return DType::Float32;
}

std::optional<Op> Rescale::inverse() const {
    Rescale back{{}, axis};
    for (const Affine& line : lines)
        back.lines.push_back(line.inverse());
    return back;
}

std::string Rescale::python(const Python& language) const {
    const Python::Constant gain = language.list("gain", literalsOf(lines, &Affine::gain), axis);
    const Python::Constant offset = language.list("offset", literalsOf(lines, &Affine::offset), axis);
    return fmt::format("{}{}x = {} * gain + offset", gain.definition, offset.definition,
                       language.converted(DType::Float32));
}

std::string Rescale::openCv() const {
    return opencv::perChannel(fmt::format("gain[] = {{{}}}, offset[] = {{{}}}", literalsOf(lines, &Affine::gain),
                                          literalsOf(lines, &Affine::offset)),
                              "v * gain[c] + offset[c]", axis, std::ssize(lines));
}

} // namespace ti::op
