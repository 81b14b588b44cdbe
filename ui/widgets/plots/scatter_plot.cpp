#include "ui/widgets/plots/scatter_plot.hpp"

#include "ui/theme/theme.hpp"
#include "ui/widgets/layout/boxes.hpp"
#include "ui/widgets/plots/plot_theme.hpp"

#include <qcustomplot.h>

namespace ti::ui {

ScatterPlot::ScatterPlot(const QString& accessibleName) : m_plot(new QCustomPlot) {
    setLayout(row({m_plot}));
    setMinimumSize(12 * kUnit, 9 * kUnit);
    setAccessibleName(accessibleName);
    m_plot->setFocusPolicy(Qt::NoFocus);
    m_plot->setInteractions(QCP::iRangeDrag | QCP::iRangeZoom);
    m_plot->axisRect()->setMinimumSize(1, 1);
    m_plot->axisRect()->setMinimumMargins({kUnit, kUnit, kMargin, 0});
    for (const QCPAxis* axis : {m_plot->xAxis, m_plot->yAxis})
        axis->ticker()->setTickCount(2);
    connect(m_plot, &QCustomPlot::mouseDoubleClick, this, [this] { showAll(); });
    connect(&Theme::instance(), &Theme::changed, this, [this] { applyTheme(*m_plot); });
    applyTheme(*m_plot);
}

void ScatterPlot::showUnitSquare(Origin origin) {
    m_isUnitSquare = true;
    m_plot->yAxis->setRangeReversed(origin == Origin::Top);
    m_plot->axisRect()->setMinimumMargins({kMargin + 2 * kUnit, kUnit, kMargin, 0});
}

void ScatterPlot::setSeries(const std::vector<ScatterSeries>& series) {
    m_plot->clearPlottables();
    for (const ScatterSeries& one : series) {
        QCPGraph* graph = m_plot->addGraph();
        graph->setData(one.x, one.y);
        graph->setLineStyle(QCPGraph::lsNone);
        graph->setScatterStyle(QCPScatterStyle(QCPScatterStyle::ssDisc, one.colour, m_isUnitSquare ? 2.5 : 1.5));
    }
    showAll();
}

void ScatterPlot::showAll() {
    m_plot->rescaleAxes();
    for (QCPAxis* axis : {m_plot->xAxis, m_plot->yAxis})
        if (m_isUnitSquare)
            axis->setRange(0, 1);
    m_plot->replot(QCustomPlot::rpQueuedReplot);
}

} // namespace ti::ui
