#pragma once

#include "ui/scenes/histogram_lanes.hpp"

#include <QWidget>

class QCustomPlot;

namespace ti::ui {

/// Points in each channel's colour. The wheel zooms, a drag pans and a double click resets.
class ScatterPlot : public QWidget {
public:
    enum class Origin : std::uint8_t { Bottom, Top };

    explicit ScatterPlot(const QString& accessibleName);

    /// From then on, both axes run from 0 to 1, and not over the points.
    void showUnitSquare(Origin origin);
    void setSeries(const std::vector<ScatterSeries>& series);

private:
    void showAll();

    QCustomPlot* m_plot;
    bool m_isUnitSquare = false;
};

} // namespace ti::ui
