#pragma once

#include "ui/pages/tensor/model/view_snapshot.hpp"
#include "ui/state/workspace.hpp"

namespace ti::ui {

/// What the tensor page shows of the current document, and the commands that change that.
class TensorModel : public QObject {
    Q_OBJECT
public:
    explicit TensorModel(Workspace& workspace);

    /// Returns null unless the tensor page is in front and has something to draw.
    [[nodiscard]] Document* document() const;
    /// Returns null in the same cases. It is rebuilt in the background, so it can lag the document by a frame.
    [[nodiscard]] const std::shared_ptr<const ViewSnapshot>& snapshot() const { return m_snapshot; }

    void change(const std::function<void(ViewState&)>& edit) const;
    void setMode(PreviewMode mode) const;
    void setBeforeAndAfter(bool on) const;
    void setArrangement(Arrangement arrangement) const;
    void sortBy(SortKey key) const;
    void nextChannel() const;
    /// Moves through the items, or else the feature maps, in the order of their tiles.
    void step(Index distance) const;
    /// Makes the tile at `place` the current one. With `open`, it is also shown alone.
    void pick(Index place, bool open) const;
    void showNextFinding();

signals:
    void snapshotChanged();
    /// Building a snapshot failed, and the previous one stays.
    void failed(const QString& cause);

private:
    void refresh();

    Workspace& m_workspace;
    std::shared_ptr<const ViewSnapshot> m_snapshot;
    std::size_t m_findingsVisited = 0;
    Job m_job{Job::Pool::Drawing, [this](const QString& cause) { emit failed(cause); }};
};

} // namespace ti::ui
