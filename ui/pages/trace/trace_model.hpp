#pragma once

#include "ui/scenes/lanes.hpp"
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
        Index chosen = 0; ///< A place in `steps`.

        [[nodiscard]] Index number() const { return steps[chosen]; }
        [[nodiscard]] const Step& step() const { return traced.trace->steps[number()]; }
    };

    /// One of the two images.
    struct Side {
        std::optional<Scene> scene;
        QString otherwise;
        QString title;
    };

    explicit TraceModel(Workspace& workspace);

    /// None while there is no step to show, one for a trace, and A's and B's for a comparison.
    [[nodiscard]] const std::vector<Strip>& strips() const { return m_strips; }
    [[nodiscard]] bool isPair() const { return m_strips.size() == 2; }
    [[nodiscard]] Mode mode() const { return m_mode; }
    /// Of the chosen step, or of B's.
    [[nodiscard]] const std::vector<Lane>& lanes() const { return m_figures.lanes; }
    [[nodiscard]] const std::optional<Rendition>& difference() const { return m_figures.difference; }
    /// The one at the chosen steps; null if there is none.
    [[nodiscard]] const Divergence* divergence() const;

    /// These need a strip.
    [[nodiscard]] Tiles tilesOf(std::size_t strip) const;
    [[nodiscard]] Side left() const;
    /// Whatever the mode shows.
    [[nodiscard]] Side right() const;
    [[nodiscard]] QString readoutAt(QPointF place) const;

    void choose(std::size_t strip, Index place);
    /// Both strips move together.
    void step(Index distance);
    void showStep(Index number);
    void showPass(Index pass);
    void stepPass(Index distance);
    void showDivergence(std::size_t number);
    /// The next problem, or for two traces the next difference.
    void showNextProblem();
    void openStepAsTensor() const;
    void setMode(Mode mode);
    /// The left image's share of the width.
    void setWipe(double share);

signals:
    void stripsChanged();
    void choiceChanged();
    /// The mode, the wipe or the difference.
    void viewChanged();
    void lanesChanged();

private:
    struct Figures {
        std::vector<Lane> lanes;
        std::optional<Rendition> difference;
        bool isLinedUp = false; ///< The sizes differ, so the difference is taken after the same resize and crop.
    };

    [[nodiscard]] static Figures figuresOf(const Step& step, const Control& control);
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
    Figures m_figures;
    Job m_job{Job::Lane::Frames, [this](const QString& cause) { emit m_workspace.told(cause); }};
};

} // namespace ti::ui
