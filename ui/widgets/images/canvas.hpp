#pragma once

#include "ui/jobs/job.hpp"
#include "ui/scenes/scene.hpp"
#include "ui/scenes/viewport.hpp"

#include <QWidget>

namespace ti::ui {

/// Zooms and pans a scene with crisp pixels. It paints its last frame at once, and draws the next in the background.
class Canvas : public QWidget {
    Q_OBJECT
public:
    Canvas();

    void setScene(std::optional<Scene> scene, const QString& placeholder = {});
    [[nodiscard]] const Viewport& viewport() const { return m_viewport; }
    void setViewport(const Viewport& viewport);
    void zoomBy(double factor);
    void zoomToActualSize();
    void zoomToFit();
    /// Screen pixels for one element, as a percentage.
    [[nodiscard]] QString zoomText() const;
    /// Brings a small region into view, large enough to see.
    void reveal(const Rect& region);
    /// Marks the cursor position of a linked canvas. Both coordinates run from 0 to 1.
    void setLinkedCursor(std::optional<QPointF> place);
    /// Returns the centre of an element in widget coordinates.
    [[nodiscard]] QPointF pointOf(Index x, Index y) const;

signals:
    /// The user has zoomed or panned.
    void viewportChanged();
    void scaleChanged();
    void menuRequested(QPoint onScreen);
    /// Both coordinates run from 0 to 1 over the scene, and are outside that range once the cursor has left it.
    void hovered(QPointF place);
    void clicked(ti::Index x, ti::Index y);
    void regionDragged(ti::Rect region);
    void frameShown();
    /// Drawing failed, and the previous frame stays on screen.
    void frameFailed(const QString& cause);

protected:
    void paintEvent(QPaintEvent* event) override;
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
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
    /// Returns the part of the widget that the scene is fitted into.
    [[nodiscard]] QRectF fitArea() const;
    [[nodiscard]] double scale() const;
    [[nodiscard]] QTransform toWidget() const;
    [[nodiscard]] Rect elementsIn(const QRectF& area) const;
    void panBy(QPointF pixels);
    void zoomAround(double factor, QPointF fixed);
    void requestFrame(bool fine = false);
    void failFrame(const QString& cause);
    void paintNumbers(QPainter& painter) const;
    void paintSceneMark(QPainter& painter, const Scene::Mark& mark) const;
    void paintMarks(QPainter& painter) const;

    std::optional<Scene> m_scene;
    QString m_placeholder;
    Viewport m_viewport;
    Frame m_frame;
    bool m_frameOutdated = false;
    std::optional<QPointF> m_linkedCursor;
    std::optional<QPointF> m_pressedAt;
    QPointF m_cursor;
    bool m_selecting = false;
    Job m_job{Job::Pool::Drawing, [this](const QString& cause) { failFrame(cause); }};
    Job m_fineJob{Job::Pool::Drawing, [this](const QString& cause) { failFrame(cause); }};
};

} // namespace ti::ui
