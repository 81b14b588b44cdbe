#pragma once

#include "ui/pages/tensor/model/shown.hpp"
#include "ui/state/workspace.hpp"

namespace ti::ui {

/// What the tensor page shows of the current document, and the commands that change that.
class TensorModel : public QObject {
    Q_OBJECT
public:
    explicit TensorModel(Workspace& workspace);

    /// Null unless the page is in front, with something to draw.
    [[nodiscard]] Document* document() const;
    /// Null likewise. It follows the document within a frame.
    [[nodiscard]] const std::shared_ptr<const Shown>& shown() const { return m_shown; }

    void change(const std::function<void(ViewState&)>& edit) const;
    void setMode(PreviewMode mode) const;
    void setBeforeAndAfter(bool on) const;
    void setArrangement(Arrangement arrangement) const;
    void sortBy(SortKey key) const;
    void nextChannel() const;
    /// Through the items, or else the feature maps, in the order in which they are shown.
    void step(Index distance) const;
    /// Makes a tile of the lineup the current one, and with `open` shows it alone.
    void pick(Index place, bool open) const;
    void showNextFinding();

signals:
    void shownChanged();
    /// What was shown stays.
    void failed(const QString& cause);

private:
    void refresh();

    Workspace& m_workspace;
    std::shared_ptr<const Shown> m_shown;
    std::size_t m_findingsVisited = 0;
    Job m_job{Job::Lane::Frames, [this](const QString& cause) { emit failed(cause); }};
};

} // namespace ti::ui
