#pragma once

#include "ui/state/commands.hpp"

class QStatusBar;

/// The parts of the window that have nothing to do with tensors.
namespace ti::ui {

/// Progress and a Cancel button for whatever takes long enough to notice.
void addActivityTo(QStatusBar* bar, const Commands& commands);
/// The list of keys, the About box and the dark palette.
void connectHelp(const Commands& commands, QWidget* window);

} // namespace ti::ui
