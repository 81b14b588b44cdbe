#include "ui/panels/shared.hpp"

namespace ti::ui {
namespace {

struct Plots {
    std::vector<HistogramSeries> histograms;
    std::vector<ScatterSeries> scatter;
};

Plots plotsOf(const Comparison& comparison, const PairView& view, const Control& control) {
    constexpr Index kPoints = 700; // For each channel: enough to see a line's shape, and still quick to draw.
    Plots plots;
    for (const bool isA : {true, false}) {
        // On its own grid, unless undoing causes has brought B onto A's.
        const ImageView& picture = isA ? view.a.view : view.b.view;
        const bool ownUnits = isA || !view.b.restoration.sameAs(view.a.restoration);
        for (HistogramSeries& series : seriesOf(
                 *comparison.a, distributionOf(isA || !ownUnits ? *comparison.a : *comparison.b, picture, control))) {
            series.name = (isA ? "A." : "B.") + series.name;
            series.dashed = !isA;
            plots.histograms.push_back(std::move(series));
        }
    }
    const ImageView& a = view.a.view;
    const ImageView& b = view.b.view;
    for (Index c = 0; c < std::min({a.channels(), b.channels(), kMostColourChannels}); ++c) {
        ScatterSeries& series =
            plots.scatter.emplace_back(ScatterSeries{QColor(channelColour(*comparison.a, c)), {}, {}});
        for (Index point = 0; point < kPoints; ++point) {
            const Index y = scatter(point, b.height());
            const Index x = scatter(point + kPoints, b.width());
            const double first = a.at(c, spread(y, b.height(), a.height()), spread(x, b.width(), a.width()));
            if (const double second = b.at(c, y, x); std::isfinite(first + second)) {
                series.x << first;
                series.y << second;
            }
        }
    }
    return plots;
}

class ComparePlots : public QWidget {
public:
    explicit ComparePlots(Context context)
        : m_workspace(context.workspace), m_log(context.commands[Command::LogCounts]) {
        m_histograms->setObjectName("pairHistogram");
        auto* layout = new QGridLayout(this);
        layout->setContentsMargins(0, 0, 0, 0);
        layout->setVerticalSpacing(2);
        layout->addWidget(m_heading, 0, 0);
        layout->addWidget(label(tr("B against A: scaling shows as a line"), Type::Quiet), 0, 1);
        layout->addWidget(m_histograms, 1, 0);
        layout->addWidget(m_scatter, 1, 1);
        layout->setRowStretch(1, 1);
        layout->setColumnStretch(0, 1);
        layout->setColumnStretch(1, 1);
        connect(m_log, &QAction::toggled, this, &ComparePlots::refresh);
        follow(m_workspace, this, false, [this] {
            if (const Pairing* pairing = m_workspace.pairing())
                connect(pairing, &Pairing::viewChanged, this, &ComparePlots::refresh, Qt::UniqueConnection);
            refresh();
        });
    }

private:
    void refresh() {
        const Pairing* pairing = m_workspace.pairing();
        if (m_workspace.page() != Workspace::Page::Compare || pairing == nullptr)
            return;
        if (!pairing->view() || !pairing->result()) {
            m_job.stop();
            return plot({});
        }
        m_job.start(
            {},
            [compared = pairing->compared(), view = pairing->view()](const Control& control) {
                return Inspector::read(compared.sources, [&] { return plotsOf(*compared.comparison, *view, control); });
            },
            [this](const Plots& plots) { plot(plots); });
    }

    void plot(const Plots& plots, const QString& problem = {}) {
        m_heading->setText(problem.isEmpty() ? tr("Histograms: A filled, B as lines")
                                             : tr("Not plotted: %1.").arg(problem));
        m_histograms->showHistograms(plots.histograms, {}, m_log->isChecked());
        m_scatter->showScatter(plots.scatter, "A", "B");
    }

    Workspace& m_workspace;
    QAction* m_log;
    QLabel* m_heading = label({}, Type::Quiet);
    Plot* m_histograms = new Plot;
    Plot* m_scatter = new Plot;
    Job m_job{Job::Lane::Files, [this](const QString& cause) { plot({}, cause); }};
};

} // namespace

QWidget* makeComparePlots(Context context) {
    return new ComparePlots(context);
}

} // namespace ti::ui
