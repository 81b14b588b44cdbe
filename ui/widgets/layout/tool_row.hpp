#pragma once

#include "ui/theme/metrics.hpp"

#include <QWidget>

#include <set>

namespace ti::ui {

/// A toolbar that hides controls when it is too narrow, instead of squeezing them. Each is also in a menu.
class ToolRow : public QWidget {
public:
    /// A null widget stands for a stretch. `spare` lists the controls that may be hidden, the least important first.
    ToolRow(std::initializer_list<QWidget*> widgets, std::vector<QWidget*> spare, int height = kBarHeight);

    /// Use this instead of `setVisible`, which the row itself calls when it is resized.
    void setAvailable(QWidget* widget, bool available);
    [[nodiscard]] QSize minimumSizeHint() const override {
        return {widthWithout({m_spare.begin(), m_spare.end()}), height()};
    }

protected:
    bool event(QEvent* event) override;

private:
    [[nodiscard]] int widthWithout(const std::set<QWidget*>& absent) const;
    void fit();

    std::vector<QWidget*> m_widgets;
    std::vector<QWidget*> m_spare;
    std::set<QWidget*> m_unavailable;
};

} // namespace ti::ui
