#pragma once

#include <QJsonArray>

class QWidget;

namespace ti::test {

/// One channel's curve, from its first bin that is not empty to its last.
struct PlottedHistogram {
    QJsonArray counts;
    int total = 0;
    double firstCentre = 0;
    double binWidth = 0;
};

[[nodiscard]] PlottedHistogram plottedHistogram(const QWidget* plot, int channel);
[[nodiscard]] std::pair<double, double> plottedExtent(const QWidget* plot);
[[nodiscard]] bool plotsLogCounts(const QWidget* plot);

} // namespace ti::test
