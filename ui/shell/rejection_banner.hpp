#pragma once

#include "ui/state/workspace.hpp"

#include <QWidget>

namespace ti::ui {

/// Says why the latest inputs or outputs were refused, until it is dismissed.
class RejectionBanner : public QWidget {
public:
    explicit RejectionBanner(const Workspace& workspace);

private:
    QStringList m_rejections;
};

} // namespace ti::ui
