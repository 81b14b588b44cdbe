#include "ui/widgets/controls/menus.hpp"

namespace ti::ui {

QMenu& newMenu(QWidget* parent) {
    auto* menu = new QMenu(parent);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    return *menu;
}

QAction* addChoice(QMenu& menu, const QString& text, bool chosen, const std::function<void()>& choose) {
    QAction* action = menu.addAction(QString(text).replace("&", "&&"), menu.parent(), choose);
    action->setCheckable(chosen);
    action->setChecked(chosen);
    return action;
}

void askForChoice(QWidget* parent, const QStringList& items, const std::function<void(int)>& chosen) {
    QMenu& menu = newMenu(parent);
    for (int at = 0; at < items.size(); ++at)
        addChoice(menu, items[at], false, [chosen, at] { chosen(at); });
    menu.popup(parent->window()->geometry().center() - QPoint(menu.sizeHint().width() / 2, menu.sizeHint().height()));
    menu.setActiveAction(menu.actions().value(0));
}

} // namespace ti::ui
