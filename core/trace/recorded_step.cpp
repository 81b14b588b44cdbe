#include "core/trace/recorded_step.hpp"

namespace ti {
namespace {

std::string_view lastNameIn(std::string_view dotted) {
    return dotted.substr(dotted.rfind('.') + 1);
}

} // namespace

std::string_view Call::function() const {
    const std::string_view name = lastNameIn(callee);
    return name.ends_with('_') ? name.substr(0, name.size() - 1) : name;
}

bool RecordedStep::callsAny(std::initializer_list<std::string_view> functions) const {
    return std::ranges::any_of(calls,
                               [&](const Call& call) { return std::ranges::count(functions, call.function()) > 0; });
}

bool RecordedStep::passesKeyword(const std::string& keyword) const {
    return std::ranges::any_of(calls, [&](const Call& call) { return call.arguments.contains(keyword); });
}

bool RecordedStep::passesConstant(std::string_view constant) const {
    const auto isIt = [&](const auto& argument) { return lastNameIn(argument.second) == constant; };
    return std::ranges::any_of(calls, [&](const Call& call) { return std::ranges::any_of(call.arguments, isIt); });
}

} // namespace ti
