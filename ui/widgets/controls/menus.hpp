#pragma once

#include <QMenu>

#include <functional>

namespace ti::ui {

/// Deletes itself once it has closed.
[[nodiscard]] QMenu& newMenu(QWidget* parent);
/// The text is plain, with no mnemonic.
QAction* addChoice(QMenu& menu, const QString& text, bool chosen, const std::function<void()>& choose);
/// Offers a list at the window's middle, for mouse or keys.
void askForChoice(QWidget* parent, const QStringList& items, const std::function<void(int)>& chosen);

} // namespace ti::ui
