#pragma once

#include <QWidget>

#include <map>

namespace ti::ui {

/// A row of joined buttons for mutually exclusive actions.
class SegmentedControl : public QWidget {
public:
    SegmentedControl(std::initializer_list<std::pair<QAction*, QString>> parts);

    /// Hides or shows the segment of one action.
    void setAvailable(const QAction* action, bool available);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::map<const QAction*, QWidget*> m_buttons;
};

} // namespace ti::ui
