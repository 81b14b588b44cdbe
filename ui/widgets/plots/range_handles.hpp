#pragma once

#include "core/render/display_range.hpp"
#include "ui/theme/metrics.hpp"

#include <QWidget>

namespace ti::ui {

/// Two handles that lie over a plot, for the values that are drawn as black and as white. Other clicks pass through.
class RangeHandles : public QWidget {
    Q_OBJECT
public:
    explicit RangeHandles(QWidget* parent);

    /// The values at the plot's two edges, which are `kInset` from this widget's.
    void setExtent(DisplayRange extent);
    void setRange(std::optional<DisplayRange> range);
    [[nodiscard]] const std::optional<DisplayRange>& range() const { return m_range; }
    /// A value outside the plot maps to its edge, so that the handle stays reachable.
    [[nodiscard]] double pixelOf(double value) const;
    [[nodiscard]] double valueAt(double pixel) const;

    static constexpr int kInset = 2 * kUnit;

signals:
    void moved(ti::DisplayRange range);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    using End = double DisplayRange::*;

    /// Returns the end whose handle is near this pixel, or null.
    [[nodiscard]] End endNear(double pixel) const;
    void moveActiveTo(double pixel);

    DisplayRange m_extent;
    std::optional<DisplayRange> m_range;
    End m_active = &DisplayRange::high;
    bool m_dragging = false;
};

} // namespace ti::ui
