#pragma once

#include "ui/state/context.hpp"
#include "ui/widgets/controls/button.hpp"

namespace ti::ui {

/// Returns a header button that names the model and contract in use, with a menu of their commands.
[[nodiscard]] Button* newContractChip(Context context);

} // namespace ti::ui
