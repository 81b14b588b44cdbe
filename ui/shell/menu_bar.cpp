#include "ui/shell/menu_bar.hpp"

#include "ui/state/opening.hpp"

#include <QDir>
#include <QSettings>

namespace ti::ui {

MenuBar::MenuBar(Context context) : m_workspace(context.workspace) {
    std::map<QString, QMenu*> menus;
    for (const CommandInfo& info : Commands::table()) {
        QMenu*& menu = menus[info.menu];
        menu = menu != nullptr ? menu : addMenu(info.menu);
        if (info.startsGroup)
            menu->addSeparator();
        menu->addAction(context.commands[info.command]);
        if (info.command != Command::Open)
            continue;
        QMenu* recent = menu->addMenu(tr("Open recen&t"));
        connect(recent, &QMenu::aboutToShow, this, [this, recent] { fillRecent(*recent); });
    }
    connect(&m_workspace.notifications, &Notifications::fileOpened, this, [](const QString& path) {
        constexpr qsizetype kMostRecent = 10; // Each has a digit for its key.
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

void MenuBar::fillRecent(QMenu& menu) const {
    menu.clear();
    for (const QString& path : QSettings().value("recent").toStringList())
        menu.addAction(QString("&%1  %2").arg((menu.actions().size() + 1) % 10).arg(QString(path).replace("&", "&&")),
                       this, [this, path] { openPaths(m_workspace, {path}); });
    if (menu.isEmpty())
        menu.addAction(tr("None yet"))->setEnabled(false);
}

} // namespace ti::ui
