#include "ui/widgets/plots/histogram_plot.hpp"

#include "core/base/number_text.hpp"
#include "ui/jobs/qt_text.hpp"
#include "ui/scenes/value_text.hpp"
#include "ui/theme/theme.hpp"
#include "ui/widgets/plots/plot_theme.hpp"

#include <qcustomplot.h>

namespace ti::ui {
namespace {

constexpr int kLaneNameWidth = 7 * kUnit / 2;
constexpr int kAxisHeight = 18;

/// A spike of saturated or padded pixels would flatten all other bins, so a linear plot may clip it.
double heightToShow(const Histogram& histogram, bool logCounts) {
    constexpr std::ptrdiff_t kPiles = 8;
    std::vector<Index> counts = histogram.counts;
    std::erase(counts, 0);
    std::ranges::sort(counts, std::greater());
    const bool capped = !logCounts && std::ssize(counts) > 8 * kPiles;
    if (counts.empty())
        return 1;
    return static_cast<double>(capped ? std::min(counts[0], 2 * counts[kPiles]) : counts[0]);
}

} // namespace

HistogramPlot::HistogramPlot(MeanAndStd meanAndStd)
    : m_meanAndStd(meanAndStd), m_plot(new QCustomPlot(this)), m_handles(new RangeHandles(this)) {
    setMinimumSize(16 * kUnit, 7 * kUnit);
    setMouseTracking(true);
    setFont(fontOf(TextStyle::Mono));
    setAccessibleName(tr("Histograms"));
    m_plot->setAttribute(Qt::WA_TransparentForMouseEvents);
    m_plot->setFocusPolicy(Qt::NoFocus);
    m_plot->plotLayout()->setRowSpacing(2);
    m_plot->plotLayout()->setMargins({0, 0, 0, kAxisHeight});
    makeLanes(1);
    connect(m_handles, &RangeHandles::moved, this, &HistogramPlot::rangeDragged);
    connect(&Theme::instance(), &Theme::changed, this, [this] { applyTheme(*m_plot); });
}

void HistogramPlot::makeLanes(int count) {
    QCPLayoutGrid* grid = m_plot->plotLayout();
    while (grid->rowCount() > count) {
        grid->removeAt(grid->rowCount() - 1);
        grid->simplify();
    }
    while (grid->rowCount() < count)
        grid->addElement(grid->rowCount(), 0, new QCPAxisRect(m_plot));
    for (int number = 0; number < count; ++number) {
        QCPAxisRect* lane = m_plot->axisRect(number);
        lane->setAutoMargins(QCP::msNone);
        lane->setMargins({RangeHandles::kInset, 0, RangeHandles::kInset, 0});
        lane->setMinimumSize(1, 1);
        lane->axis(QCPAxis::atLeft)->setVisible(false);
        lane->axis(QCPAxis::atBottom)->setTickLabels(number == count - 1 && !m_lanes.empty());
    }
    applyTheme(*m_plot);
}

void HistogramPlot::plotLane(int number, bool logCounts) {
    const HistogramLane& lane = m_lanes[number];
    QCPAxisRect* area = m_plot->axisRect(number);
    QCPGraph* graph = m_plot->addGraph(area->axis(QCPAxis::atBottom), area->axis(QCPAxis::atLeft));
    const double floor = logCounts ? 0.5 : 0;
    const Index bins = std::ssize(lane.histogram.counts);
    for (Index bin = -1; bin <= bins; ++bin) { // An empty bin at each end closes the outline.
        const double count = bin >= 0 && bin < bins ? static_cast<double>(lane.histogram.counts[bin]) : 0;
        graph->addData(lane.histogram.centre(bin), std::max(count, floor));
    }
    QColor fill = lane.colour;
    fill.setAlphaF(0.3F);
    graph->setLineStyle(QCPGraph::lsStepCenter);
    graph->setPen(QPen(lane.colour, 1));
    graph->setBrush(fill);
    graph->valueAxis()->setScaleType(logCounts ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
    graph->valueAxis()->setRange(floor, heightToShow(lane.histogram, logCounts) * 1.05);
    if (number >= std::ssize(m_bounds))
        return;
    for (const double value : {m_bounds[number].low, m_bounds[number].high}) {
        QCPGraph* dashes = m_plot->addGraph(graph->keyAxis(), graph->valueAxis());
        dashes->setData({value, value}, {floor, graph->valueAxis()->range().upper}, true);
        dashes->setPen(QPen(lane.colour, 1, Qt::DashLine));
    }
}

void HistogramPlot::setLanes(std::vector<HistogramLane> lanes, bool logCounts, std::optional<DisplayRange> extent) {
    m_lanes = std::move(lanes);
    m_statedExtent = extent;
    m_plot->clearPlottables();
    makeLanes(std::max(static_cast<int>(m_lanes.size()), 1));
    QStringList descriptions;
    for (int number = 0; number < std::ssize(m_lanes); ++number) {
        plotLane(number, logCounts);
        descriptions << m_lanes[number].name + " " + meanAndDeviationText(m_lanes[number].moments);
    }
    setAccessibleDescription(descriptions.join(", "));
    arrange();
    showAll();
    update();
}

void HistogramPlot::setRange(std::optional<DisplayRange> range) {
    m_handles->setRange(range);
}

void HistogramPlot::showAll() {
    DisplayRange extent = m_statedExtent.value_or(extentOf(m_lanes));
    const double span = extent.high - extent.low;
    // Bounds far outside the values are left out, because they would squeeze the histogram into a line.
    for (const DisplayRange& bounds : m_bounds) {
        extent.low = bounds.low > extent.low - span ? std::min(extent.low, bounds.low) : extent.low;
        extent.high = bounds.high < extent.high + span ? std::max(extent.high, bounds.high) : extent.high;
    }
    const double margin = (extent.high - extent.low) / 50;
    setExtent({extent.low - margin, extent.high + margin});
}

void HistogramPlot::setExtent(DisplayRange extent) {
    if (!QCPRange::validRange(extent.low, extent.high))
        return;
    m_extent = extent;
    m_handles->setExtent(extent);
    for (const QCPAxisRect* lane : m_plot->axisRects())
        lane->axis(QCPAxis::atBottom)->setRange(extent.low, extent.high);
    m_plot->replot(QCustomPlot::rpQueuedReplot);
}

bool HistogramPlot::showsMeanAndStd() const {
    // A narrower plot needs all its width for the lanes. The report block also has the mean and std.
    constexpr int kNarrowestWithMeanAndStd = 42 * kUnit;
    return m_meanAndStd == MeanAndStd::Visible && width() >= kNarrowestWithMeanAndStd;
}

void HistogramPlot::arrange() {
    // A label of the axis needs about this much room.
    constexpr int kTickDistance = 11 * kUnit;
    int meanAndStdWidth = 0;
    for (const HistogramLane& lane : m_lanes)
        if (showsMeanAndStd())
            meanAndStdWidth = std::max(meanAndStdWidth,
                                       fontMetrics().horizontalAdvance(meanAndDeviationText(lane.moments)) + kMargin);
    const QRect area = rect().adjusted(kLaneNameWidth, kUnit / 2, -meanAndStdWidth, 0);

    for (const QCPAxisRect* lane : m_plot->axisRects())
        lane->axis(QCPAxis::atBottom)->ticker()->setTickCount(std::max(area.width() / kTickDistance, 3));
    m_plot->setGeometry(area); // This comes last, because it redraws the plot.
    m_handles->setGeometry(area.adjusted(0, 0, 0, -kAxisHeight));
}

void HistogramPlot::resizeEvent(QResizeEvent* /*event*/) {
    arrange();
}

void HistogramPlot::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const double laneHeight = m_handles->height() / std::max(static_cast<double>(m_lanes.size()), 1.0);
    QRectF line(kMargin, m_handles->y(), width() - 2 * kMargin, laneHeight);
    for (const HistogramLane& lane : m_lanes) {
        painter.setFont(fontOf(TextStyle::Strong));
        painter.setPen(legible(lane.colour));
        painter.drawText(line, Qt::AlignVCenter, lane.name);
        painter.setFont(font());
        painter.setPen(colourOf(TextColour::Quiet));
        if (showsMeanAndStd())
            painter.drawText(line, Qt::AlignVCenter | Qt::AlignRight, meanAndDeviationText(lane.moments));
        line.translate(0, laneHeight);
    }
}

double HistogramPlot::valueAt(QPointF point) const {
    return m_handles->valueAt(point.x() - m_handles->x());
}

void HistogramPlot::wheelEvent(QWheelEvent* event) {
    const double fixed = valueAt(event->position());
    const double factor = std::pow(0.8, event->angleDelta().y() / 120.0);
    setExtent({fixed + (m_extent.low - fixed) * factor, fixed + (m_extent.high - fixed) * factor});
}

void HistogramPlot::mousePressEvent(QMouseEvent* event) {
    m_grabbed = valueAt(event->position());
}

void HistogramPlot::mouseMoveEvent(QMouseEvent* event) {
    const double value = valueAt(event->position());
    if (event->buttons().testFlag(Qt::LeftButton))
        return setExtent({m_extent.low + m_grabbed - value, m_extent.high + m_grabbed - value});
    QStringList counts;
    for (const HistogramLane& lane : m_lanes) {
        const double bin = std::floor((value - lane.histogram.low) / lane.histogram.width);
        const bool inside = bin >= 0 && bin < static_cast<double>(lane.histogram.counts.size());
        counts << QString("%1 %2")
                      .arg(lane.name)
                      .arg(inside ? lane.histogram.counts[static_cast<std::size_t>(bin)] : 0)
                      .trimmed();
    }
    if (!counts.isEmpty())
        emit pointed(tr("values near %1: %2").arg(qs(numberText(value, 4)), counts.join(", ")));
}

void HistogramPlot::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
    showAll();
}

void HistogramPlot::leaveEvent(QEvent* /*event*/) {
    emit pointed({});
}

} // namespace ti::ui
