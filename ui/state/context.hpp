#pragma once

#include "ui/state/commands.hpp"
#include "ui/state/workspace.hpp"

namespace ti::ui {

/// Every view is given this. Views change the workspace and redraw on its signals, so no page depends on another.
struct Context {
    Workspace& workspace;
    const Commands& commands;

    /// Calls `refresh` now, and whenever another document or page is in front or the current one's content changes.
    void follow(QObject* receiver, const std::function<void()>& refresh) const {
        QObject::connect(&workspace.navigation, &Navigation::changed, receiver, refresh);
        QObject::connect(&workspace.navigation, &Navigation::contentChanged, receiver, refresh);
        refresh();
    }
};

} // namespace ti::ui
