#pragma once

#include "ui/scenes/histogram_lanes.hpp"
#include "ui/widgets/plots/range_handles.hpp"

class QCustomPlot;

namespace ti::ui {

/// One lane for each channel, over one axis of values. The wheel zooms, a drag pans and a double click resets.
class HistogramPlot : public QWidget {
    Q_OBJECT
public:
    enum class MeanAndStd : std::uint8_t { Visible, Hidden };

    explicit HistogramPlot(MeanAndStd meanAndStd);

    /// `extent` is the range of the value axis. By default it covers the lanes and their bounds.
    void setLanes(std::vector<HistogramLane> lanes, bool logCounts, std::optional<DisplayRange> extent = {});
    /// Positions the range handles, or hides them if there is no range.
    void setRange(std::optional<DisplayRange> range);
    /// Sets the dashed lines at the recipe's black and white. They are drawn by the next `setLanes`.
    void setBounds(std::vector<DisplayRange> bounds) { m_bounds = std::move(bounds); }

signals:
    void rangeDragged(ti::DisplayRange range);
    /// Describes the counts under the cursor.
    void pointed(const QString& text);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    void makeLanes(int count);
    void plotLane(int number, bool logCounts);
    [[nodiscard]] bool showsMeanAndStd() const;
    void arrange();
    void showAll();
    void setExtent(DisplayRange extent);
    [[nodiscard]] double valueAt(QPointF point) const;

    MeanAndStd m_meanAndStd;
    QCustomPlot* m_plot;
    RangeHandles* m_handles;
    std::vector<HistogramLane> m_lanes;
    std::vector<DisplayRange> m_bounds;
    std::optional<DisplayRange> m_statedExtent;
    DisplayRange m_extent;
    double m_grabbed = 0;
};

} // namespace ti::ui
