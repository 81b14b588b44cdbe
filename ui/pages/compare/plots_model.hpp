#pragma once

#include "ui/pages/compare/compare_model.hpp"
#include "ui/scenes/histogram_lanes.hpp"

namespace ti::ui {

/// The histograms of both sides as they are shown, and B's values against A's.
class PlotsModel : public QObject {
    Q_OBJECT
public:
    struct Plots {
        std::array<std::vector<HistogramLane>, 2> sides;
        /// The axis range of both histograms. It is unset if sharing one would squeeze either into a line.
        std::optional<DisplayRange> sharedExtent;
        std::vector<ScatterSeries> scatter;
        QString problem;
    };

    explicit PlotsModel(const CompareModel& compare);

    [[nodiscard]] const Plots& plots() const { return m_plots; }

signals:
    void changed();

private:
    void refresh();
    void take(const Plots& plots);

    const CompareModel& m_compare;
    std::shared_ptr<const PairView> m_plotted;
    Plots m_plots;
    Job m_job{Job::Pool::General, [this](const QString& cause) { take({.problem = cause}); }};
};

} // namespace ti::ui
