#include "ui/widgets/plots/bar_plot.hpp"

#include "ui/theme/theme.hpp"
#include "ui/widgets/layout/boxes.hpp"
#include "ui/widgets/plots/plot_theme.hpp"

#include <qcustomplot.h>

namespace ti::ui {

BarPlot::BarPlot(const QString& accessibleName) : m_plot(new QCustomPlot) {
    setLayout(row({m_plot}));
    setMinimumSize(24 * kUnit, 17 * kUnit);
    setAccessibleName(accessibleName);
    m_plot->setFocusPolicy(Qt::NoFocus);
    m_plot->axisRect()->setMinimumSize(1, 1);
    m_plot->axisRect()->setMinimumMargins({kMargin, kUnit / 2, kMargin, kUnit / 2});
    m_plot->xAxis->setVisible(false);
    m_plot->yAxis2->setVisible(true);
    connect(&Theme::instance(), &Theme::changed, this, [this] { draw(); });
    draw();
}

void BarPlot::setGroups(std::vector<BarGroup> groups) {
    m_groups = std::move(groups);
    draw();
}

void BarPlot::draw() {
    constexpr double kHeightOfGroup = 0.7;
    constexpr double kFewestRows = 5;
    const std::array colours{legible(accent()), colourOf(TextColour::Suspect), colourOf(TextColour::Good),
                             colourOf(TextColour::Quiet)};
    m_plot->clearPlottables();
    applyTheme(*m_plot);
    const auto names = QSharedPointer<QCPAxisTickerText>::create();
    const auto counts = QSharedPointer<QCPAxisTickerText>::create();
    const QFontMetrics metrics(fontOf(TextStyle::Small));
    Index largest = 1;
    for (double place = 0; const BarGroup& group : m_groups) {
        QStringList numbers;
        const double height = kHeightOfGroup / static_cast<double>(group.counts.size());
        for (const Index count : group.counts) {
            auto* bar = new QCPBars(m_plot->yAxis, m_plot->xAxis);
            bar->addData(place - kHeightOfGroup / 2 + (static_cast<double>(numbers.size()) + 0.5) * height,
                         static_cast<double>(count));
            bar->setWidth(height);
            bar->setPen(Qt::NoPen);
            bar->setBrush(colours[numbers.size() % colours.size()]);
            numbers << QString::number(count);
            largest = std::max(largest, count);
        }
        names->addTick(place, metrics.elidedText(group.name, Qt::ElideRight, 11 * kUnit));
        counts->addTick(place++, numbers.join(" / "));
    }
    m_plot->xAxis->setRange(0, static_cast<double>(largest));
    for (const auto& [axis, ticker] : {std::pair(m_plot->yAxis, names), {m_plot->yAxis2, counts}}) {
        axis->setTicker(ticker);
        axis->setTickLabelFont(fontOf(TextStyle::Small));
        axis->setTickLabelPadding(kUnit / 2);
        axis->setPadding(kMargin);
        axis->setBasePen(Qt::NoPen);
        axis->setRange(-0.5, std::max(static_cast<double>(m_groups.size()), kFewestRows) - 0.5);
        axis->setRangeReversed(true);
    }
}

} // namespace ti::ui
