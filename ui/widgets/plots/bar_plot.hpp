#pragma once

#include "core/base/index.hpp"

#include <QWidget>

class QCustomPlot;

namespace ti::ui {

struct BarGroup {
    QString name;
    std::vector<Index> counts; ///< Every group has as many.
};

/// Groups of horizontal bars, each with its name at the left and its counts at the right.
class BarPlot : public QWidget {
public:
    explicit BarPlot(const QString& accessibleName);

    void setGroups(std::vector<BarGroup> groups);

private:
    void draw();

    QCustomPlot* m_plot;
    std::vector<BarGroup> m_groups;
};

} // namespace ti::ui
