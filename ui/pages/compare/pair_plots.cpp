#include "ui/pages/compare/pair_plots.hpp"

#include "ui/widgets/layout/boxes.hpp"
#include "ui/widgets/plots/histogram_plot.hpp"
#include "ui/widgets/plots/scatter_plot.hpp"
#include "ui/widgets/text/label.hpp"

namespace ti::ui {

PairPlots::PairPlots(Context context, const CompareModel& compare) : m_model(compare) {
    const auto heading = [](const QString& text) {
        auto* label = new Label(text, TextStyle::Small, TextColour::Quiet, Label::Fit::Elide);
        label->setContentsMargins(kMargin, kUnit / 2, 0, 0);
        return label;
    };
    const std::array histograms{named("histogramA", new HistogramPlot(HistogramPlot::MeanAndStd::Hidden)),
                                named("histogramB", new HistogramPlot(HistogramPlot::MeanAndStd::Hidden))};
    const std::array headings{heading(tr("A")), heading(tr("B"))};
    auto* scatter = new ScatterPlot(QObject::tr("B's values against A's"));
    scatter->setToolTip(tr("B's values upwards, and A's across. A scaling shows as a straight line."));
    QHBoxLayout* parts = row({}, 0);
    for (const int side : {0, 1}) {
        parts->addLayout(column({headings[side], histograms[side]}, 0), 3);
        histograms[side]->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
        connect(histograms[side], &HistogramPlot::pointed, &context.workspace.notifications, &Notifications::hoverText);
    }
    scatter->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    parts->addLayout(column({heading(tr("B against A")), scatter}, 0), 2);
    setLayout(parts);

    const auto plot = [=, this, log = context.commands[Command::LogCounts]] {
        const PlotsModel::Plots& plots = m_model.plots();
        for (const int side : {0, 1})
            histograms[side]->setLanes(plots.sides[side], log->isChecked(), plots.sharedExtent);
        headings[0]->setPlainText(plots.problem.isEmpty() ? tr("A") : tr("Not plotted: %1.").arg(plots.problem));
        headings[1]->setPlainText(plots.sharedExtent || plots.sides[1].empty() ? tr("B") : tr("B, on its own axis"));
        scatter->setSeries(plots.scatter);
    };
    connect(context.commands[Command::LogCounts], &QAction::toggled, this, plot);
    connect(&m_model, &PlotsModel::changed, this, plot);
}

} // namespace ti::ui
