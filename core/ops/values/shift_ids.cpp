#include "core/ops/values/shift_ids.hpp"

#include <fmt/format.h>

namespace ti::op {
namespace {

std::string shiftedX(Index by) {
    return fmt::format("x {} {}", by < 0 ? '-' : '+', std::abs(by));
}

/// An expression that is valid in both Python and C++.
std::string whereKept(const std::vector<Index>& kept) {
    return fmt::format(fmt::runtime(kept.size() == 1 ? "x == {}" : "(x == {})"), fmt::join(kept, ") | (x == "));
}

} // namespace

std::string ShiftIds::description() const {
    const std::string step = by < 0 ? fmt::format("subtract {} from", -by) : fmt::format("add {} to", by);
    return kept.empty() ? step + " every id" : fmt::format("{} every id but {}", step, fmt::join(kept, " and "));
}

double ShiftIds::map(Index /*channel*/, double value) const {
    const bool stays = std::ranges::any_of(kept, [&](Index id) { return value == static_cast<double>(id); });
    return stays ? value : value + static_cast<double>(by);
}

DType ShiftIds::resultType(DType input) {
    return input;
}

std::string ShiftIds::python(const Python& language) const {
    if (kept.empty())
        return "x = " + shiftedX(by);
    return fmt::format("x = {}.where({}, x, {})", language.module(), whereKept(kept), shiftedX(by));
}

std::string ShiftIds::openCv() const {
    if (kept.empty())
        return fmt::format("x = {};", shiftedX(by));
    return fmt::format("cv::add(x, {}, x, ~({}));", by, whereKept(kept));
}

} // namespace ti::op
