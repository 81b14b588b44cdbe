#pragma once

#include "ui/state/context.hpp"
#include "ui/widgets/controls/button.hpp"

namespace ti::ui {

/// Names the model and the contract in use, and offers what can be done about them.
[[nodiscard]] Button* newContractChip(Context context);

} // namespace ti::ui
