#pragma once

#include "ui/scenes/histogram_lanes.hpp"

#include <QWidget>

class QCustomPlot;

namespace ti::ui {

/// Points in each channel's colour. The wheel zooms, a drag pans and a double click resets.
class ScatterPlot : public QWidget {
public:
    ScatterPlot();

    void setSeries(const std::vector<ScatterSeries>& series);

private:
    void showAll();

    QCustomPlot* m_plot;
};

} // namespace ti::ui
