#pragma once

class QKeyEvent;
class QWidget;

namespace ti::ui {

/// Returns whether the key is Return, Enter or Space.
[[nodiscard]] bool isActivation(const QKeyEvent& event);
/// Lets Left and Right reach the widget while it has the keyboard, though they are shortcuts of the window.
void keepArrowKeys(QWidget* widget);
/// Lets the wheel scroll a form, instead of changing the box that happens to be under the cursor.
void ignoreWheel(QWidget* box);

} // namespace ti::ui
