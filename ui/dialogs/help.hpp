#pragma once

#include "ui/state/commands.hpp"

class QWidget;

namespace ti::ui {

/// Lists the keys that work on the page in front, in columns that fit on one screen.
void showKeys(const Commands& commands, QWidget* window);
void showAbout(QWidget* window);

} // namespace ti::ui
