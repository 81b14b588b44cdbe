#include "ui/widgets/plot.hpp"

#include "core/base/text.hpp"
#include "ui/jobs/qt_text.hpp"

#include <qcustomplot.h>

namespace ti::ui {

namespace {

/// One pile of saturated or padded pixels would flatten all other bins, so it may run off the top of a linear plot.
double heightToShow(const Histogram& histogram, bool logCounts) {
    constexpr std::ptrdiff_t kPiles = 8;
    std::vector<Index> counts = histogram.counts;
    std::erase(counts, 0);
    std::ranges::sort(counts, std::greater());
    const bool capped = !logCounts && std::ssize(counts) > 8 * kPiles;
    return counts.empty() ? 0 : static_cast<double>(capped ? std::min(counts[0], 2 * counts[kPiles]) : counts[0]);
}

} // namespace

Plot::Plot() : m_plot(new QCustomPlot) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(m_plot);
    setMinimumHeight(110);
    m_plot->setInteractions(QCP::iRangeDrag | QCP::iRangeZoom);
    m_plot->axisRect()->setRangeDrag(Qt::Horizontal);
    m_plot->axisRect()->setRangeZoom(Qt::Horizontal);
    m_plot->axisRect()->setMinimumMargins({8, 8, 12, 4});
    connect(m_plot, &QCustomPlot::mouseMove, this,
            [this](const QMouseEvent* event) { readOut(m_plot->xAxis->pixelToCoord(event->position().x())); });
    connect(m_plot, &QCustomPlot::mouseDoubleClick, this, [this] { resetView(); });
    applyPalette();
}

void Plot::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange)
        applyPalette();
    QWidget::changeEvent(event);
}

void Plot::applyPalette() {
    const QColor ink = palette().color(QPalette::Text);
    const QPen faint(QColor(128, 128, 128, 140));
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * 0.88);
    m_plot->setBackground(palette().base());
    for (QCPAxis* axis : {m_plot->xAxis, m_plot->yAxis}) {
        axis->setBasePen(faint);
        axis->setTickPen(faint);
        axis->setSubTicks(false);
        axis->setTickLabelColor(ink);
        axis->setLabelColor(ink);
        axis->setTickLabelFont(small);
        axis->setLabelFont(small);
        axis->setLabelPadding(0);
        axis->grid()->setVisible(false);
    }
    m_plot->replot(QCustomPlot::rpQueuedReplot);
}

void Plot::clear() {
    m_plot->clearPlottables();
    m_plot->clearItems();
    m_readout = nullptr;
    m_extent = {kInfinity, -kInfinity};
}

void Plot::showHistograms(std::vector<HistogramSeries> series, const std::vector<std::pair<double, QColor>>& bounds,
                          bool logCounts) {
    clear();
    m_histograms = std::move(series);
    const double floor = logCounts ? 0.5 : 0;
    double tallest = 1;
    for (const HistogramSeries& one : m_histograms) {
        const Histogram& histogram = one.histogram;
        QCPGraph* graph = m_plot->addGraph();
        const Index bins = std::ssize(histogram.counts);
        for (Index bin = -1; bin <= bins; ++bin) { // An empty bin at each end closes the outline.
            const double count = bin >= 0 && bin < bins ? static_cast<double>(histogram.counts[bin]) : 0;
            graph->addData(histogram.centre(bin), std::max(count, floor));
        }
        tallest = std::max(tallest, heightToShow(histogram, logCounts));
        graph->setLineStyle(QCPGraph::lsStepCenter);
        graph->setPen(QPen(one.colour, 1));
        graph->setBrush(one.dashed ? QBrush() : QColor(one.colour.red(), one.colour.green(), one.colour.blue(), 48));
        m_extent = {std::min(m_extent.first, histogram.centre(-1)), std::max(m_extent.second, histogram.centre(bins))};
        addMarks(one, m_plot->graphCount());
    }
    const double span = m_extent.second - m_extent.first;
    for (const auto& [value, colour] : bounds) {
        auto* line = new QCPItemStraightLine(m_plot);
        line->point1->setCoords(value, 1);
        line->point2->setCoords(value, 2);
        line->setPen(QPen(colour, 1, Qt::DashLine));
        // Bounds far outside the values would squeeze those into one line.
        if (value > m_extent.first - span && value < m_extent.second + span)
            m_extent = {std::min(m_extent.first, value), std::max(m_extent.second, value)};
    }
    m_plot->yAxis->setScaleType(logCounts ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
    m_plot->yAxis->setTicker(QSharedPointer<QCPAxisTicker>(logCounts ? new QCPAxisTickerLog : new QCPAxisTicker));
    m_plot->yAxis->ticker()->setTickCount(3);
    m_plot->yAxis->setRange(floor, logCounts ? std::pow(tallest, 1.3) + 1 : tallest * 1.3);
    resetView();
}

/// A bar of one std either side of a dot at the mean, along the top.
void Plot::addMarks(const HistogramSeries& series, int row) {
    const Moments& moments = series.moments;
    if (moments.count == 0)
        return;
    for (const double reach : {moments.deviation(), 0.0}) {
        auto* line = new QCPItemLine(m_plot);
        line->setPen(QPen(series.colour, reach > 0 ? 1.5 : 5, Qt::SolidLine, Qt::RoundCap));
        for (const auto& [end, side] : {std::pair{line->start, -1}, std::pair{line->end, 1}}) {
            end->setTypeY(QCPItemPosition::ptAbsolute);
            end->setCoords(moments.mean + side * reach, 6 + 5 * row + (reach > 0 ? 0 : side * 0.3));
        }
    }
}

void Plot::showScatter(const std::vector<ScatterSeries>& series, const QString& across, const QString& up) {
    clear();
    for (const ScatterSeries& one : series) {
        QCPGraph* graph = m_plot->addGraph();
        graph->setData(one.x, one.y);
        graph->setLineStyle(QCPGraph::lsNone);
        graph->setScatterStyle(QCPScatterStyle(QCPScatterStyle::ssDisc, one.colour, 2));
    }
    m_plot->xAxis->setLabel(across);
    m_plot->yAxis->setLabel(up);
    m_plot->yAxis->ticker()->setTickCount(3);
    m_plot->rescaleAxes();
    m_extent = {m_plot->xAxis->range().lower, m_plot->xAxis->range().upper};
    resetView();
}

void Plot::resetView() {
    const double margin = (m_extent.second - m_extent.first) / 50;
    if (std::isfinite(margin))
        m_plot->xAxis->setRange(m_extent.first - margin, m_extent.second + margin);
    m_plot->replot(QCustomPlot::rpQueuedReplot);
}

void Plot::readOut(double value) {
    if (m_histograms.empty())
        return;
    QStringList parts{tr("at %1:").arg(qs(numberText(value, 4)))};
    for (const HistogramSeries& series : m_histograms) {
        const double bin = std::floor((value - series.histogram.low) / series.histogram.width);
        const bool inside = bin >= 0 && bin < static_cast<double>(series.histogram.counts.size());
        parts << QString("%1 %2")
                     .arg(series.name)
                     .arg(inside ? series.histogram.counts[static_cast<std::size_t>(bin)] : 0);
    }
    if (m_readout == nullptr) {
        m_readout = new QCPItemText(m_plot);
        m_readout->position->setType(QCPItemPosition::ptAxisRectRatio);
        m_readout->position->setCoords(1, 0);
        m_readout->setPositionAlignment(Qt::AlignRight | Qt::AlignTop);
        m_readout->setFont(m_plot->xAxis->tickLabelFont());
    }
    m_readout->setColor(palette().color(QPalette::Text));
    m_readout->setBrush(palette().base());
    m_readout->setText(parts.join("  "));
    m_plot->replot(QCustomPlot::rpQueuedReplot);
}

} // namespace ti::ui
