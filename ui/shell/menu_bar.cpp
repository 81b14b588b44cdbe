#include "ui/shell/menu_bar.hpp"

#include "ui/state/availability.hpp"
#include "ui/state/opening.hpp"

#include <QDir>
#include <QSettings>

namespace ti::ui {

MenuBar::MenuBar(Context context) : m_workspace(context.workspace), m_commands(context.commands) {
    std::map<QString, QMenu*> menus;
    for (const CommandInfo& info : Commands::table()) {
        QMenu*& menu = menus[info.path.menu];
        if (menu == nullptr)
            menu = addMenu(info.path.menu);
        const bool isInSubmenu = info.path.submenu != nullptr;
        const bool startsSubmenu = isInSubmenu && !m_submenus.contains(info.path.submenu);
        QMenu* target = isInSubmenu && !startsSubmenu ? m_submenus[info.path.submenu] : menu;
        if (info.startsGroup)
            target->addSeparator();
        if (startsSubmenu)
            target = m_submenus[info.path.submenu] = menu->addMenu(info.path.submenu);
        target->addAction(m_commands[info.command]);
        if (info.command == Command::Open) {
            QMenu* recent = menu->addMenu(tr("Open recen&t"));
            connect(recent, &QMenu::aboutToShow, this, [this, recent] { fillRecent(*recent); });
        }
    }
    connect(&m_workspace.notifications, &Notifications::fileOpened, this, [](const QString& path) {
        constexpr qsizetype kMostRecent = 10; // Each gets one digit as its mnemonic.
        // The settings cannot store a name that is not UTF-8, and a sample's model is deleted at exit.
        const bool isSampleModel = path.startsWith(QDir::tempPath() + "/tensor-inspector-");
        if (!path.isValidUtf16() || isSampleModel)
            return;
        QSettings settings;
        QStringList recent = settings.value("recent").toStringList();
        recent.removeAll(path);
        settings.setValue("recent", (QStringList{path} + recent).mid(0, kMostRecent));
    });
}

void MenuBar::showAvailableCommands() {
    for (const CommandInfo& info : Commands::table()) {
        const bool available = isAvailable(info.needs, m_workspace);
        // Hiding alone is not enough, because QAction::trigger() still runs a hidden action.
        m_commands[info.command]->setEnabled(available);
        m_commands[info.command]->setVisible(available);
    }
    for (const auto& [title, submenu] : m_submenus)
        submenu->menuAction()->setVisible(!submenu->isEmpty());
}

void MenuBar::fillRecent(QMenu& menu) const {
    menu.clear();
    for (const QString& path : QSettings().value("recent").toStringList())
        menu.addAction(QString("&%1  %2").arg((menu.actions().size() + 1) % 10).arg(QString(path).replace("&", "&&")),
                       this, [this, path] { openPaths(m_workspace, {path}); });
    if (menu.isEmpty())
        menu.addAction(tr("None yet"))->setEnabled(false);
}

} // namespace ti::ui
