#pragma once

#include "ui/theme/metrics.hpp"

#include <QWidget>

#include <set>

namespace ti::ui {

/// A bar of controls. When it is too narrow, it leaves some out instead of squeezing them; each is in a menu too.
class ToolRow : public QWidget {
public:
    /// A null widget stands for a stretch. `spare` lists those that may go, the first to go first.
    ToolRow(std::initializer_list<QWidget*> widgets, std::vector<QWidget*> spare, int height = kBarHeight);

    /// Use this instead of `setVisible`.
    void offer(QWidget* widget, bool offered);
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
    std::set<QWidget*> m_withheld;
};

} // namespace ti::ui
