#pragma once

#include <QMenu>

#include <functional>

namespace ti::ui {

/// Returns a pop-up menu that deletes itself when it closes.
[[nodiscard]] QMenu& newMenu(QWidget* parent);
/// The text is plain, with no mnemonic.
QAction* addChoice(QMenu& menu, const QString& text, bool chosen, const std::function<void()>& choose);
/// Shows a menu of the items in the middle of the window, and calls `chosen` with the index of the one picked.
void askForChoice(QWidget* parent, const QStringList& items, const std::function<void(int)>& chosen);

} // namespace ti::ui
