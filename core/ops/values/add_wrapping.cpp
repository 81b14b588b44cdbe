#include "core/ops/values/add_wrapping.hpp"

#include "core/base/number_text.hpp"
#include "core/ops/codegen/opencv.hpp"

#include <fmt/core.h>

#include <cmath>

namespace ti::op {

std::string AddWrapping::description() const {
    return fmt::format("add {} modulo 256", numbersText(offsets));
}

double AddWrapping::map(Index channel, double value) const {
    constexpr double kLevels = kWhite + 1;
    const double sum = value + offsets[std::min<Index>(channel, 2)];
    return sum - kLevels * std::floor(sum / kLevels);
}

DType AddWrapping::resultType(DType input) {
    return input;
}

std::string AddWrapping::python(const Python& language) const {
    const Python::Constant shift = language.constant("shift", offsets, axis);
    return shift.definition + fmt::format("x = (x + {}) % 256", shift.name);
}

std::string AddWrapping::openCv() const {
    return opencv::perChannel(opencv::arrayOf("shift", offsets), "std::fmod(v + shift[c], 256)", axis);
}

} // namespace ti::op
