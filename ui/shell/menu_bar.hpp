#pragma once

#include "ui/state/context.hpp"

#include <QMenuBar>

namespace ti::ui {

/// Every command under its menu, and the files that were opened last.
class MenuBar : public QMenuBar {
public:
    explicit MenuBar(Context context);

private:
    void fillRecent(QMenu& menu) const;

    Workspace& m_workspace;
};

} // namespace ti::ui
