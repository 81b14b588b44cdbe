#include "ui/widgets/images/canvas.hpp"

#include "ui/scenes/figure_painting.hpp"
#include "ui/scenes/sampling.hpp"
#include "ui/theme/shapes.hpp"

#include <QMouseEvent>
#include <QPainter>

#include <cmath>

namespace ti::ui {
namespace {

/// These are in screen pixels per element: the highest zoom, and the lowest at which three numbers fit on an element.
constexpr double kLargestScale = 160;
constexpr double kNumbersScale = 60;

QRectF rectOf(const Rect& rect) {
    return {static_cast<double>(rect.left), static_cast<double>(rect.top), static_cast<double>(rect.width),
            static_cast<double>(rect.height)};
}

/// The outline has a dark edge, so that it is visible on any image.
void paintOutline(QPainter& painter, const QRectF& area, const QColor& colour) {
    painter.setPen(QPen(shadeOnImages(), 4));
    painter.drawRect(area);
    painter.setPen(QPen(colour, 2));
    painter.drawRect(area);
}

QBrush checkerboard(const QColor& background) {
    QImage tile(16, 16, QImage::Format_RGB32);
    tile.fill(background);
    QPainter painter(&tile);
    for (const int corner : {0, 8})
        painter.fillRect(corner, corner, 8, 8, lineColour());
    return {tile};
}

} // namespace

Canvas::Canvas() {
    setMouseTracking(true);
    setFocusPolicy(Qt::TabFocus);
    setContextMenuPolicy(Qt::PreventContextMenu); // A drag with the right button picks a region.
    setAccessibleName(tr("Image"));
    setAccessibleDescription(tr("Shift and the arrow keys pan."));

    setMinimumSize(12 * kUnit, 6 * kUnit);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void Canvas::setScene(std::optional<Scene> scene, const QString& placeholder) {
    if (!scene || !m_scene || scene->bounds != m_scene->bounds) {
        m_job.stop();
        m_frame = {};
    }
    m_scene = std::move(scene);
    m_placeholder = placeholder;
    requestFrame();
}

void Canvas::setViewport(const Viewport& viewport) {
    m_viewport = {{std::clamp(viewport.centre.x(), 0.0, 1.0), std::clamp(viewport.centre.y(), 0.0, 1.0)},
                  viewport.zoom};
    requestFrame();
}

QSizeF Canvas::sceneSize() const {
    return m_scene ? rectOf(m_scene->bounds).size() : QSizeF(1, 1);
}

QRectF Canvas::fitArea() const {
    const bool titled = m_scene && std::ranges::count(m_scene->marks, Scene::Mark::Look::Title, &Scene::Mark::look) > 0;
    return QRectF(rect()).adjusted(kMargin, 2, -kMargin, titled ? -kControlHeight : -2);
}

double Canvas::scale() const {
    return m_viewport.zoom * std::min({fitArea().width() / sceneSize().width(),
                                       fitArea().height() / sceneSize().height(), kLargestScale});
}

QTransform Canvas::toWidget() const {
    return {scale(),
            0,
            0,
            scale(),
            fitArea().center().x() - m_viewport.centre.x() * sceneSize().width() * scale(),
            fitArea().center().y() - m_viewport.centre.y() * sceneSize().height() * scale()};
}

QPointF Canvas::pointOf(Index x, Index y) const {
    return toWidget().map(rectOf({x, y, 1, 1}).center());
}

Rect Canvas::elementsIn(const QRectF& area) const {
    const QRectF inScene = toWidget().inverted().mapRect(area.normalized());
    const auto left = static_cast<Index>(std::floor(inScene.left()));
    const auto top = static_cast<Index>(std::floor(inScene.top()));
    const Rect touched{left, top, static_cast<Index>(std::floor(inScene.right())) - left + 1,
                       static_cast<Index>(std::floor(inScene.bottom())) - top + 1};
    return m_scene ? touched.intersected(m_scene->bounds) : Rect{};
}

void Canvas::zoomAround(double factor, QPointF fixed) {
    const double zoom = std::clamp(m_viewport.zoom * factor, std::min(0.5, m_viewport.zoom / scale()),
                                   m_viewport.zoom * kLargestScale / scale());
    const QPointF shift = (fixed - fitArea().center()) / scale() * (1 - m_viewport.zoom / zoom);
    setViewport({m_viewport.centre + QPointF(shift.x() / sceneSize().width(), shift.y() / sceneSize().height()), zoom});
    emit viewportChanged();
}

void Canvas::zoomBy(double factor) {
    zoomAround(factor, fitArea().center());
}

void Canvas::zoomToActualSize() {
    zoomBy(1 / scale() / devicePixelRatioF());
}

void Canvas::zoomToFit() {
    setViewport({});
    emit viewportChanged();
}

QString Canvas::zoomText() const {
    const double percent = 100 * scale() * devicePixelRatioF();
    return QString::number(percent, 'f', percent < 10 ? 1 : 0) + "%";
}

void Canvas::panBy(QPointF pixels) {
    const QPointF moved = pixels / scale();
    setViewport({m_viewport.centre - QPointF(moved.x() / sceneSize().width(), moved.y() / sceneSize().height()),
                 m_viewport.zoom});
    emit viewportChanged();
}

void Canvas::reveal(const Rect& region) {
    constexpr double kSeenAt = 14; // Screen pixels for a single element.
    const QRectF area = rectOf(region);
    const double zoom = kSeenAt / std::max(area.width(), area.height()) / (scale() / m_viewport.zoom);
    setViewport(
        zoom > 1 ? Viewport{{area.center().x() / sceneSize().width(), area.center().y() / sceneSize().height()}, zoom}
                 : Viewport{});
    emit viewportChanged();
}

void Canvas::setLinkedCursor(std::optional<QPointF> place) {
    m_linkedCursor = place;
    update();
}

void Canvas::requestFrame(bool fine) {
    update();
    emit scaleChanged();
    m_fineJob.stop();
    // Dragging requests frames faster than they are drawn. Cancelling each for the next would show none, so it waits.
    m_frameOutdated = m_job.running();
    const Rect visible = elementsIn(rect());
    if (m_frameOutdated || !m_scene || visible.empty() || !isVisible())
        return;
    const QRectF area = rectOf(visible);
    // Taking two samples per screen pixel and averaging them reduces aliasing in a downscaled photo.
    const double wanted = std::min(2 * scale() * devicePixelRatioF(), 1.0);
    const double density =
        fine ? wanted : std::min(wanted, std::sqrt(kFirstFrameSamples / area.width() / area.height()));
    const auto work = [draw = m_scene->draw, visible, area, density, size = sceneSize()](const Control& control) {
        const std::vector<Index> columns = samplesOver(visible.left, visible.width, area.width() * density);
        const std::vector<Index> rows = samplesOver(visible.top, visible.height, area.height() * density);
        QImage image(static_cast<int>(columns.size()), static_cast<int>(rows.size()), QImage::Format_ARGB32);
        image.fill(Qt::transparent);
        constexpr Index kBand = 256; // Cancellation is checked after this many rows.
        for (Index top = 0; top < std::ssize(rows); top += kBand) {
            control.throwIfCancelled();
            draw(columns, std::span(rows).subspan(top, std::min(kBand, std::ssize(rows) - top)),
                 reinterpret_cast<Colour*>(image.scanLine(static_cast<int>(top))), image.width());
        }
        image.convertTo(QImage::Format_ARGB32_Premultiplied);
        return Frame{image, QTransform::fromScale(1 / size.width(), 1 / size.height()).mapRect(area)};
    };
    (fine ? m_fineJob : m_job).start({}, work, [this, rough = density < wanted](const Frame& frame) {
        m_frame = frame;
        update();
        if (m_frameOutdated || rough)
            requestFrame(!m_frameOutdated);
        emit frameShown();
    });
}

void Canvas::failFrame(const QString& cause) {
    if (m_frameOutdated) // A newer scene is waiting, and drawing it may succeed.
        requestFrame();
    else
        emit frameFailed(cause);
}

void Canvas::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const QColor background = colourOf(Background::Canvas);
    painter.fillRect(rect(), background);
    if (!m_scene || m_frame.image.isNull()) {
        painter.setPen(colourOf(TextColour::Quiet));
        painter.drawText(fitArea(), Qt::AlignCenter | Qt::TextWordWrap, m_placeholder);
        return;
    }
    const QRectF target =
        (QTransform::fromScale(sceneSize().width(), sceneSize().height()) * toWidget()).mapRect(m_frame.area);
    if (m_scene->translucent)
        painter.fillRect(target.adjusted(1, 1, -1, -1).intersected(rect()), checkerboard(background));
    painter.setRenderHint(QPainter::SmoothPixmapTransform,
                          target.width() * devicePixelRatioF() < m_frame.image.width());
    painter.drawImage(target, m_frame.image);
    paintNumbers(painter);
    paintMarks(painter);
    if (hasFocus())
        paintFocus(painter, rect());
}

void Canvas::paintNumbers(QPainter& painter) const {
    if (!m_scene || !m_scene->numbers || scale() < kNumbersScale)
        return;
    QFont small = fontOf(TextStyle::Mono);
    small.setPixelSize(static_cast<int>(std::min(scale() / 6.2, 16.0)));
    painter.setFont(small);
    const Rect visible = elementsIn(rect());
    for (Index y = visible.top; y < visible.bottom(); ++y) {
        for (Index x = visible.left; x < visible.right(); ++x) {
            const QRectF cell = toWidget().mapRect(rectOf({x, y, 1, 1}));
            const QString text = m_scene->numbers(x, y);
            painter.fillRect(painter.boundingRect(cell, Qt::AlignCenter, text).adjusted(-2, 0, 2, 0),
                             text.isEmpty() ? Qt::transparent : shadeOnImages());
            painter.setPen(textColourOnImages());
            painter.drawText(cell, Qt::AlignCenter, text);
        }
    }
    painter.setFont(font());
}

void Canvas::paintSceneMark(QPainter& painter, const Scene::Mark& mark) const {
    using enum Scene::Mark::Look;
    const QRectF area = toWidget().mapRect(rectOf(mark.rect));
    if (!area.adjusted(0, 0, 1, 1).intersects(rect()))
        return;
    if (mark.look == Fault || mark.look == Region)
        paintOutline(painter, area, mark.look == Fault ? colourOf(TextColour::Fault) : textColourOnImages());
    painter.setFont(fontOf(TextStyle::Strong));
    const QRectF seen = area.intersected(rect());
    if (mark.look == Title && area.bottom() + kControlHeight <= height() + 1) {
        painter.setPen(colourOf(TextColour::Text));
        painter.drawText(QRectF(seen.left(), area.bottom(), seen.width(), kControlHeight), Qt::AlignVCenter,
                         painter.fontMetrics().elidedText(mark.label, Qt::ElideRight, static_cast<int>(seen.width())));
        return;
    }
    const QRectF tag(seen.topLeft(), painter.fontMetrics().size(0, mark.label) + QSize(kUnit * 3 / 2, kUnit / 2));
    if (mark.label.isEmpty() || tag.width() > area.width())
        return;
    painter.fillRect(tag, shadeOnImages());
    painter.setPen(textColourOnImages());
    painter.drawText(tag, Qt::AlignCenter, mark.label);
}

void Canvas::paintMarks(QPainter& painter) const {
    painter.setFont(fontOf(TextStyle::Small));
    paintFigures(painter, m_scene->figures, toWidget(), 2, true);
    for (const Scene::Mark& mark : m_scene->marks)
        paintSceneMark(painter, mark);
    if (m_selecting && m_pressedAt)
        paintOutline(painter, QRectF(*m_pressedAt, m_cursor), textColourOnImages());
    if (m_linkedCursor) {
        const QPointF centre = toWidget().map(
            QPointF(m_linkedCursor->x() * sceneSize().width(), m_linkedCursor->y() * sceneSize().height()));
        paintOutline(painter, QRectF(centre - QPointF(kUnit, kUnit) / 2, QSizeF(kUnit, kUnit)), textColourOnImages());
    }
}

bool Canvas::event(QEvent* event) {
    if (event->type() == QEvent::Resize || event->type() == QEvent::Show)
        requestFrame();
    else if (event->type() == QEvent::Leave)
        emit hovered({-1, -1});
    return QWidget::event(event);
}

void Canvas::keyPressEvent(QKeyEvent* event) {
    constexpr double kStep = 8 * kUnit;
    const std::map<int, QPointF> moves{{Qt::Key_Left, {kStep, 0}},
                                       {Qt::Key_Right, {-kStep, 0}},
                                       {Qt::Key_Up, {0, kStep}},
                                       {Qt::Key_Down, {0, -kStep}}};
    if (moves.contains(event->key()))
        panBy(moves.at(event->key()));
    else if (event->key() == Qt::Key_Menu)
        emit menuRequested(mapToGlobal(rect().center()));
    else
        QWidget::keyPressEvent(event);
}

void Canvas::wheelEvent(QWheelEvent* event) {
    zoomAround(std::pow(1.25, event->angleDelta().y() / 120.0), event->position());
}

void Canvas::mousePressEvent(QMouseEvent* event) {
    m_pressedAt = m_cursor = event->position();
    m_selecting = event->modifiers().testFlag(Qt::ShiftModifier) || event->button() == Qt::RightButton;
}

void Canvas::mouseMoveEvent(QMouseEvent* event) {
    const QPointF moved = event->position() - std::exchange(m_cursor, event->position());
    if (m_pressedAt && !m_selecting)
        panBy(moved);
    else if (m_selecting)
        update();
    const QPointF inScene = toWidget().inverted().map(m_cursor);
    emit hovered({inScene.x() / sceneSize().width(), inScene.y() / sceneSize().height()});
}

void Canvas::mouseReleaseEvent(QMouseEvent* event) {
    const QPointF start = m_pressedAt.value_or(event->position());
    const Rect touched = elementsIn(QRectF(start, event->position()));
    const bool selected = std::exchange(m_selecting, false);
    m_pressedAt.reset();
    update();
    const bool still = (event->position() - start).manhattanLength() < kUnit / 2.0;
    if (still && event->button() == Qt::RightButton)
        emit menuRequested(event->globalPosition().toPoint());
    else if (selected)
        emit regionDragged(touched);
    else if (still && !touched.empty())
        emit clicked(touched.left, touched.top);
}

} // namespace ti::ui
