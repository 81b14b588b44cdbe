#include "core/rules/keys/id_mistakes.hpp"

#include "core/base/number_text.hpp"
#include "core/ops/values/clip.hpp"
#include "core/ops/values/remap.hpp"
#include "core/ops/values/shift_ids.hpp"

#include <fmt/core.h>

#include <cmath>

namespace ti {

std::optional<IdMistake> findIdMistake(const std::set<double>& ids, const std::vector<Index>& ignored, Index classes) {
    if (ids.empty() || !std::ranges::all_of(ids, [](double id) { return id == std::floor(id); }))
        return std::nullopt;
    const double least = *ids.begin();
    const double most = *ids.rbegin();
    const auto count = static_cast<double>(classes);
    const std::string span = fmt::format("the ids lie in {}..{}", numberText(least), numberText(most));
    // A single id may just as well mean "unknown", unless there is only one class.
    const bool showsShift = ids.size() > 1 || classes == 1;
    if (showsShift && least >= 1 && most == count)
        return IdMistake{span + ", as if counted from 1", op::ShiftIds{-1, ignored}};
    // -1 is also a common ignore id, so it shows a shift only if the highest id is one too low as well.
    if (ids.size() > 1 && least == -1 && most == count - 2)
        return IdMistake{span + ", as if 1 had been subtracted once too often", op::ShiftIds{1, ignored}};
    if (classes == 2 && most == kWhite && ids.size() == (least == 0 ? 2U : 1U))
        return IdMistake{"the two classes are 0 and 255, as in a mask that was saved as an image",
                         ignored.empty() ? Op(op::Clip{0, 1}) : op::Remap{{{static_cast<Index>(kWhite), 1}}}};
    return std::nullopt;
}

} // namespace ti
