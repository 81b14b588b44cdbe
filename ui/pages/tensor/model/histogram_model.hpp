#pragma once

#include "ui/scenes/histogram_lanes.hpp"
#include "ui/scenes/tiles.hpp"
#include "ui/state/workspace.hpp"

namespace ti::ui {

/// The histograms of what the tensor page shows, and the display range that a preset takes from them.
class HistogramModel : public QObject {
    Q_OBJECT
public:
    explicit HistogramModel(Workspace& workspace);

    [[nodiscard]] const std::vector<HistogramLane>& lanes() const { return m_lanes; }
    /// For each lane, the values that the recipe gives for black and white.
    [[nodiscard]] std::vector<DisplayRange> bounds() const;
    /// Says which values are counted or left out, or why counting failed. It is empty if all values are counted.
    [[nodiscard]] QString legend() const;
    /// Returns the statistics of the counted values as tab-separated text.
    [[nodiscard]] QString statisticsText() const;
    /// Returns a small histogram for each channel if there are too many channels for lanes, and otherwise no tiles.
    [[nodiscard]] Tiles sparklines() const;

    /// Without a preset, the view mode decides the range again.
    void usePreset(std::optional<RangePreset> preset);
    void dragTo(DisplayRange range) const;

signals:
    void changed();

private:
    struct Counted {
        std::shared_ptr<const Inspection> inspection;
        std::optional<Index> item;
        std::optional<Rect> region;
        std::optional<Index> map;

        bool operator==(const Counted&) const = default;
    };

    [[nodiscard]] Document* document() const;
    void refresh();
    void take(const Distribution& distribution);
    void fail(const QString& cause);

    Workspace& m_workspace;
    Counted m_counted;
    Sources m_sources;
    Distribution m_distribution;
    std::vector<HistogramLane> m_lanes;
    QString m_problem;
    Job m_job{Job::Pool::General, [this](const QString& cause) { fail(cause); }};
};

} // namespace ti::ui
