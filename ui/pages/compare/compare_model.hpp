#pragma once

#include "ui/pages/verdict/advice.hpp"
#include "ui/scenes/scene.hpp"
#include "ui/state/workspace.hpp"

#include <QPointF>
#include <QPointer>

namespace ti::ui {

/// What the comparison page shows of the pair in front, and the commands that change that.
class CompareModel : public QObject {
    Q_OBJECT
public:
    enum class Mode : std::uint8_t { SideBySide, Wipe, Flicker, Difference };

    /// One cause in the chain from A to B.
    struct Step {
        CauseId id;
        Tone tone;
        QString title;
        QString message;
        /// The error that remains after this cause and all earlier ones are undone.
        QString left;
        /// That error as a fraction of the largest one. It is unset while the sizes differ.
        std::optional<double> shareLeft;
        bool undoable;
        bool undone;
    };

    explicit CompareModel(Workspace& workspace);

    /// These return null while another page is in front, or until the value has been computed.
    [[nodiscard]] DocumentPair* documentPair() const { return m_documentPair; }
    [[nodiscard]] const Comparison* result() const { return m_documentPair ? m_documentPair->result().get() : nullptr; }
    [[nodiscard]] const PairView* view() const {
        return m_documentPair && result() != nullptr ? m_documentPair->view().get() : nullptr;
    }

    [[nodiscard]] Mode mode() const { return m_mode; }
    [[nodiscard]] double gain() const { return m_gain; }
    [[nodiscard]] Dialect dialect() const {
        return m_workspace.codeLanguage.of(m_documentPair ? &m_documentPair->b() : nullptr);
    }
    [[nodiscard]] std::vector<Step> steps() const;
    /// These require `result()`. The main code is the fix for all causes, if there is one.
    [[nodiscard]] Advice mainCode() const;
    [[nodiscard]] Advice pipelineCode(const QString& text) const;
    [[nodiscard]] bool mainCodeIsPipeline() const;
    /// These require `view()`. The second scene is what the mode draws in B's place, and is unset if the mode needs
    /// equal sizes and they differ.
    [[nodiscard]] Scene sceneOfA() const;
    [[nodiscard]] std::optional<Scene> secondScene() const;
    [[nodiscard]] std::optional<Rendition> difference() const;
    [[nodiscard]] QString caption() const;
    [[nodiscard]] QString readoutAt(QPointF place) const;

    void setMode(Mode mode);
    /// `share` is the fraction of the width that shows A.
    void setWipe(double share);
    void setGain(double gain);
    void setUndone(CauseId cause, bool undone) const;
    void undoNext() const;
    void undoAllOrNone() const;
    void step(Index distance) const;
    void stepFeatureMap(Index distance) const;
    void showEntry(const DocumentPair::EntryVerdict& entry) const;
    /// Goes to the next differing entry of two containers, or else to the next differing item. It requires `result()`.
    void showNextDiffering() const;

    static constexpr double kMostGain = 1024;

signals:
    void resultChanged();
    void viewChanged();

private:
    void rebind();
    void showNextDifferingItem() const;
    /// The images of A and B, with any detections or predictions.
    [[nodiscard]] std::array<Layers, 2> sides() const;
    [[nodiscard]] std::optional<Rect> cropToDraw() const;

    Workspace& m_workspace;
    QPointer<DocumentPair> m_documentPair;
    Mode m_mode = Mode::SideBySide;
    double m_wipe = 0.5;
    double m_gain = 1;
    bool m_flickerShowsA = false;
    QTimer m_flicker;
};

} // namespace ti::ui
