#pragma once

#include "core/rules/contract.hpp"

namespace ti {

[[nodiscard]] std::vector<std::string> presetNames();
[[nodiscard]] Contract presetNamed(std::string_view name);

} // namespace ti
