#include "core/ops/values/rescale.hpp"

namespace ti::op {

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

} // namespace ti::op
