#pragma once

#include "core/tensor/image_view.hpp"
#include "ui/jobs/job.hpp"

#include <QWidget>

namespace ti::ui {

/// Something to draw, of any size: only the elements on screen are ever asked for.
struct Scene {
    struct Mark {
        Rect rect;
        QColor colour;
        QString label;
    };

    Rect bounds;
    /// Runs on a worker. Throwing keeps the last frame.
    std::function<void(std::span<const Index> columns, std::span<const Index> rows, Colour* out, Index stride)> draw;
    /// The numbers to write on one element, a line each.
    std::function<QString(Index x, Index y)> numbers;
    std::vector<Mark> marks;
    bool translucent = false; ///< Drawn over a checkerboard.
};

/// Relative to the scene and its fitted size, so that pictures of different sizes can share one.
struct Viewport {
    QPointF centre{0.5, 0.5};
    double zoom = 1;
};

/// Zooms and pans a scene with crisp pixels. It paints its last frame at once, and draws the next in the background.
class Canvas : public QWidget {
    Q_OBJECT
public:
    Canvas();

    void setScene(std::optional<Scene> scene, const QString& otherwise = {});
    [[nodiscard]] const Viewport& viewport() const { return m_viewport; }
    void setViewport(const Viewport& viewport);
    void zoomBy(double factor);
    void zoomToActualSize();
    /// Brings a small region into view, large enough to see.
    void reveal(const Rect& region);
    /// Shows where the cursor is on a linked canvas, from 0 to 1 each way.
    void setGhost(std::optional<QPointF> place);
    /// The middle of an element, in the widget.
    [[nodiscard]] QPointF pointOf(Index x, Index y) const;

signals:
    void viewportChanged();
    /// From 0 to 1 each way; outside that once the cursor has left the scene.
    void hovered(QPointF place);
    void clicked(ti::Index x, ti::Index y);
    void regionDragged(ti::Rect region);
    void frameShown();
    /// The last frame stays.
    void frameFailed(const QString& cause);

protected:
    void paintEvent(QPaintEvent* event) override;
    bool event(QEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    struct Frame {
        QImage image;
        QRectF area; ///< From 0 to 1 over the scene.
    };

    [[nodiscard]] QSizeF sceneSize() const;
    [[nodiscard]] double scale() const;
    [[nodiscard]] QTransform toWidget() const;
    [[nodiscard]] Rect elementsIn(const QRectF& area) const;
    void zoomAround(double factor, QPointF fixed);
    void requestFrame(bool fine = false);
    void failFrame(const QString& cause);
    void paintNumbers(QPainter& painter) const;
    void paintMarks(QPainter& painter) const;

    std::optional<Scene> m_scene;
    QString m_otherwise;
    Viewport m_viewport;
    Frame m_frame;
    bool m_frameOutdated = false;
    std::optional<QPointF> m_ghost;
    std::optional<QPointF> m_pressedAt;
    QPointF m_cursor;
    bool m_selecting = false;
    Job m_job{Job::Lane::Frames, [this](const QString& cause) { failFrame(cause); }};
    Job m_fineJob{Job::Lane::Frames, [this](const QString& cause) { failFrame(cause); }};
};

} // namespace ti::ui
