#pragma once

#include "core/diagnose/distribution.hpp"
#include "core/render/display_range.hpp"

#include <QColor>
#include <QVector>

namespace ti::ui {

/// One channel's histogram, which is drawn as one lane (row) of a plot.
struct HistogramLane {
    QString name;
    QColor colour;
    Histogram histogram;
    Moments moments;
};

struct ScatterSeries {
    QColor colour;
    QVector<double> x;
    QVector<double> y;
};

[[nodiscard]] std::vector<HistogramLane> lanesOf(const Inspection& inspection, const Distribution& distribution);
/// Returns the range of values that covers the bins of all lanes.
[[nodiscard]] DisplayRange extentOf(const std::vector<HistogramLane>& lanes);

} // namespace ti::ui
