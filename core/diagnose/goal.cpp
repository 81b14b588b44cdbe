#include "core/diagnose/goal.hpp"

#include "core/base/names.hpp"

namespace ti {
namespace {

constexpr std::array<std::string_view, 3> kTargetNames{"display", "training", "inference"};

} // namespace

std::string_view nameOf(Target target) {
    return kTargetNames[static_cast<std::size_t>(target)];
}

Target parseTarget(std::string_view name) {
    return parseName<Target>("target", kTargetNames, name);
}

} // namespace ti
