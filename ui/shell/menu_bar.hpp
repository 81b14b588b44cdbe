#pragma once

#include "ui/state/context.hpp"

#include <QMenuBar>
#include <map>

namespace ti::ui {

/// The six menus, and the list of recent files.
class MenuBar : public QMenuBar {
public:
    explicit MenuBar(Context context);

    /// Hides the commands that do not apply to the page in front. The palette and F1 follow this too.
    void showAvailableCommands();

private:
    void fillRecent(QMenu& menu) const;

    Workspace& m_workspace;
    const Commands& m_commands;
    std::map<QString, QMenu*> m_submenus;
};

} // namespace ti::ui
