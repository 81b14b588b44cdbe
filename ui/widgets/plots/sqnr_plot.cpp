#include "ui/widgets/plots/sqnr_plot.hpp"

#include "ui/theme/theme.hpp"
#include "ui/widgets/layout/boxes.hpp"
#include "ui/widgets/plots/plot_theme.hpp"

#include <qcustomplot.h>

namespace ti::ui {

SqnrPlot::SqnrPlot() : m_plot(new QCustomPlot) {
    setLayout(row({m_plot}));
    setMinimumSize(12 * kUnit, 9 * kUnit);
    setAccessibleName(tr("Signal to noise at each layer"));
    m_plot->setFocusPolicy(Qt::NoFocus);
    m_plot->axisRect()->setMinimumSize(1, 1);
    m_plot->axisRect()->setMinimumMargins({kMargin + 3 * kUnit, kUnit, kMargin, 0});
    const auto wholeNumbers = QSharedPointer<QCPAxisTickerFixed>::create();
    wholeNumbers->setScaleStrategy(QCPAxisTickerFixed::ssMultiples);
    m_plot->xAxis->setTicker(wholeNumbers);
    m_plot->yAxis->ticker()->setTickCount(3);
    connect(m_plot, &QCustomPlot::mousePress, this, [this](const QMouseEvent* event) {
        const Index nearest = qRound(m_plot->xAxis->pixelToCoord(event->position().x())) - 1;
        if (!m_curve.values.empty())
            emit chosen(std::clamp<Index>(nearest, 0, m_curve.values.size() - 1));
    });
    connect(&Theme::instance(), &Theme::changed, this, &SqnrPlot::draw);
    draw();
}

void SqnrPlot::setCurve(SqnrCurve curve, Index current) {
    m_curve = std::move(curve);
    m_current = current;
    draw();
}

void SqnrPlot::draw() {
    m_plot->clearPlottables();
    applyTheme(*m_plot);
    const QList<double>& values = m_curve.values;
    if (values.empty())
        return;
    QList<double> numbers(values.size());
    std::iota(numbers.begin(), numbers.end(), 1);
    const double top = std::max(std::ranges::max(values), m_curve.best);
    const auto addLine = [&](const QList<double>& x, const QList<double>& y, const QPen& pen) {
        QCPGraph* graph = m_plot->addGraph();
        graph->setData(x, y, true);
        graph->setPen(pen);
        return graph;
    };
    const auto addDot = [&](Index layer, const QColor& colour) {
        addLine({numbers[layer]}, {values[layer]}, Qt::NoPen)
            ->setScatterStyle({QCPScatterStyle::ssDisc, colour, kUnit});
    };
    QCPGraph* band = addLine(numbers, QList<double>(values.size(), top), Qt::NoPen);
    band->setChannelFillGraph(addLine(numbers, m_curve.least, Qt::NoPen));
    band->setBrush(tintOf(textColourOf(Tone::Good)));
    addLine(numbers, values, QPen(legible(accent()), 2));
    addDot(m_current, colourOf(TextColour::Text));
    if (m_curve.diverging)
        addDot(*m_curve.diverging, colourOf(textColourOf(Tone::Fault)));
    const double bottom = std::min(std::ranges::min(values), 0.0);
    const double margin = (top - bottom) / 16;
    const double reach = std::max(0.5, numbers.back() / 100);
    m_plot->xAxis->setRange(1 - reach, numbers.back() + reach);
    m_plot->yAxis->setRange(bottom - margin, top + margin);
}

} // namespace ti::ui
