#include "ui/widgets/layout/tool_row.hpp"

#include "ui/widgets/layout/boxes.hpp"

#include <QEvent>

namespace ti::ui {

ToolRow::ToolRow(std::initializer_list<QWidget*> widgets, std::vector<QWidget*> spare, int height)
    : m_widgets(widgets), m_spare(std::move(spare)) {
    std::erase(m_widgets, nullptr);
    QHBoxLayout* parts = row(widgets);
    parts->setContentsMargins(kMargin, 0, kMargin, 0);
    parts->setSizeConstraint(QLayout::SetNoConstraint);
    setLayout(parts);
    setFixedHeight(height);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
}

void ToolRow::setAvailable(QWidget* widget, bool available) {
    const bool changed = available ? m_unavailable.erase(widget) > 0 : m_unavailable.insert(widget).second;
    if (changed)
        fit();
}

int ToolRow::widthWithout(const std::set<QWidget*>& absent) const {
    int needed = 2 * kMargin;
    for (QWidget* widget : m_widgets)
        if (!absent.contains(widget) && !m_unavailable.contains(widget))
            needed += std::max(widget->minimumSizeHint().width(), widget->minimumWidth()) + kUnit;
    return needed;
}

void ToolRow::fit() {
    std::set<QWidget*> absent = m_unavailable;
    for (QWidget* widget : m_spare)
        if (widthWithout(absent) > width())
            absent.insert(widget);
    for (QWidget* widget : m_widgets)
        widget->setVisible(!absent.contains(widget));
    if (const int least = minimumSizeHint().width(); least != minimumWidth())
        setMinimumWidth(least);
}

bool ToolRow::event(QEvent* event) {
    if (event->type() == QEvent::Resize || event->type() == QEvent::LayoutRequest)
        fit();
    return QWidget::event(event);
}

} // namespace ti::ui
