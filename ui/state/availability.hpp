#pragma once

#include "ui/state/command.hpp"
#include "ui/state/workspace.hpp"

namespace ti::ui {

/// Returns whether a command with this requirement applies to the page in front.
[[nodiscard]] bool isAvailable(Needs needs, const Workspace& workspace);

} // namespace ti::ui
