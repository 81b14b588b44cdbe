#include "tests/ui/support/plotted.hpp"

#include <qcustomplot.h>

namespace ti::test {

PlottedHistogram plottedHistogram(const QWidget* plot, int channel) {
    const QCPGraph* curve = plot->findChild<QCustomPlot*>()->axisRect(channel)->graphs().value(0);
    if (curve == nullptr)
        return {};
    const auto isEmpty = [curve](int bin) { return curve->dataMainValue(bin) < 1; };
    int first = 0;
    int end = curve->dataCount();
    while (first < end && isEmpty(first))
        ++first;
    while (first < end && isEmpty(end - 1))
        --end;
    PlottedHistogram histogram;
    histogram.firstCentre = curve->dataMainKey(first);
    histogram.binWidth = curve->dataMainKey(1) - curve->dataMainKey(0);
    for (int bin = first; bin < end; ++bin) {
        const auto count = static_cast<int>(curve->dataMainValue(bin));
        histogram.counts << count;
        histogram.total += count;
    }
    return histogram;
}

std::pair<double, double> plottedExtent(const QWidget* plot) {
    const QCPRange range = plot->findChild<QCustomPlot*>()->xAxis->range();
    return {range.lower, range.upper};
}

bool plotsLogCounts(const QWidget* plot) {
    return plot->findChild<QCustomPlot*>()->yAxis->scaleType() == QCPAxis::stLogarithmic;
}

} // namespace ti::test
