#pragma once

#include "ui/scenes/histogram_lanes.hpp"
#include "ui/scenes/scene.hpp"
#include "ui/scenes/tiles.hpp"
#include "ui/state/workspace.hpp"

#include <QPointF>

namespace ti::ui {

/// What the trace page shows of the trace or the two traces in front, and the commands that change that.
class TraceModel : public QObject {
    Q_OBJECT
public:
    enum class Mode : std::uint8_t { BeforeAndAfter, Wipe, Difference };

    /// One row of steps, of which one is chosen.
    struct Strip {
        Traced traced;
        std::vector<Index> steps;
        Index chosen = 0; ///< An index into `steps`.

        [[nodiscard]] Index number() const { return steps[chosen]; }
        [[nodiscard]] const Step& step() const { return traced.trace->steps[number()]; }
    };

    /// One of the two images.
    struct Side {
        std::optional<Scene> scene;
        QString placeholder;
        QString title;
    };

    explicit TraceModel(Workspace& workspace);

    /// There is one strip for a trace, two for a comparison, and none while there is no step to show.
    [[nodiscard]] const std::vector<Strip>& strips() const { return m_strips; }
    [[nodiscard]] bool isPair() const { return m_strips.size() == 2; }
    [[nodiscard]] Mode mode() const { return m_mode; }
    /// Returns the histograms of the chosen step, which in a comparison is B's.
    [[nodiscard]] const std::vector<HistogramLane>& lanes() const { return m_plots.lanes; }
    [[nodiscard]] const std::optional<Rendition>& difference() const { return m_plots.difference; }
    /// Returns the divergence that is being shown, or null.
    [[nodiscard]] const Divergence* divergence() const;

    /// These require at least one strip.
    [[nodiscard]] Tiles tilesOf(std::size_t strip) const;
    [[nodiscard]] Side left() const;
    /// Returns the image after the step, the wipe or the difference, depending on the mode.
    [[nodiscard]] Side right() const;
    [[nodiscard]] QString readoutAt(QPointF place) const;

    void choose(std::size_t strip, Index place);
    /// Both strips move together.
    void step(Index distance);
    void showStep(Index number);
    void showPass(Index pass);
    void stepPass(Index distance);
    void showDivergence(std::size_t number);
    /// Goes to the next problem, or for two traces to the next difference.
    void showNextProblem();
    void openStepAsTensor() const;
    void setMode(Mode mode);
    /// `share` is the fraction of the width that shows the left image.
    void setWipe(double share);

signals:
    void stripsChanged();
    void choiceChanged();
    /// The mode, the wipe position or the difference image has changed.
    void viewChanged();
    void lanesChanged();

private:
    struct StepPlots {
        std::vector<HistogramLane> lanes;
        std::optional<Rendition> difference;
        bool isLinedUp = false; ///< The sizes differ, so the difference is taken after the same resize and crop.
    };

    [[nodiscard]] static StepPlots plotsOf(const Trace& trace, const Step& step, const Control& control);
    /// The step in the left image; null if there is none.
    [[nodiscard]] const Step* leftStep() const;
    [[nodiscard]] Sources sources() const;
    void rebind();
    void takeChoice();

    Workspace& m_workspace;
    std::vector<Strip> m_strips;
    std::shared_ptr<const Trace> m_trace;
    std::optional<ComparedTraces> m_compared;
    std::size_t m_divergence = 0;
    Mode m_mode = Mode::BeforeAndAfter;
    double m_wipe = 0.5;
    StepPlots m_plots;
    Job m_job{Job::Pool::Drawing,
              [this](const QString& cause) { emit m_workspace.notifications.statusMessage(cause); }};
};

} // namespace ti::ui
