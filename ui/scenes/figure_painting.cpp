#include "ui/scenes/figure_painting.hpp"

#include "ui/jobs/qt_text.hpp"

#include <QPainter>

namespace ti::ui {
namespace {

/// Draws the label above the box's corner, or inside the box if it would otherwise be out of view.
void paintFigureLabel(QPainter& painter, const Figure& figure, const QRectF& box, const QRectF& seen) {
    constexpr QSizeF kPadding(6, 0);
    const QString text = qs(figure.label);
    QRectF tag({}, painter.fontMetrics().size(Qt::TextSingleLine, text).toSizeF() + kPadding);
    // Labels much wider than their boxes would cover a crowded scene.
    if (tag.width() > 2 * box.width())
        return;
    tag.moveBottomLeft({std::max(box.left(), seen.left()), box.top()});
    if (tag.top() < seen.top())
        tag.moveTop(std::max(box.top(), seen.top()));
    const QColor colour(figure.colour);
    constexpr int kDarkGrey = 110;
    painter.fillRect(tag, colour);
    painter.setPen(qGray(figure.colour) < kDarkGrey ? Qt::white : Qt::black);
    painter.drawText(tag, Qt::AlignCenter, text);
}

/// Fills four strips, which is many times faster than stroking an outline.
void paintFrame(QPainter& painter, const QRectF& box, double width, const QColor& colour) {
    const QRectF outer = box.adjusted(-width / 2, -width / 2, width / 2, width / 2);
    painter.fillRect(QRectF(outer.left(), outer.top(), outer.width(), width), colour);
    painter.fillRect(QRectF(outer.left(), outer.bottom() - width, outer.width(), width), colour);
    painter.fillRect(QRectF(outer.left(), outer.top(), width, outer.height()), colour);
    painter.fillRect(QRectF(outer.right() - width, outer.top(), width, outer.height()), colour);
}

} // namespace

void paintFigures(QPainter& painter, const std::vector<Figure>& figures, const QTransform& place, double lineWidth,
                  bool labelled) {
    // This limit is beyond any screen, but does not overflow the painter's fixed-point arithmetic.
    constexpr double kFurthest = 30000;
    const auto pointAt = [&](double x, double y) {
        const QPointF point = place.map(QPointF(x, y));
        return QPointF(std::clamp(point.x(), -kFurthest, kFurthest), std::clamp(point.y(), -kFurthest, kFurthest));
    };
    const auto areaOf = [&](const Figure& figure) {
        return QRectF(pointAt(figure.place.left, figure.place.top), pointAt(figure.place.right, figure.place.bottom));
    };
    painter.save();
    for (const Figure& figure : figures) {
        const QRectF area = areaOf(figure);
        const QColor colour(figure.colour);
        painter.setRenderHint(QPainter::Antialiasing, figure.type != Figure::Type::Box);
        if (figure.type == Figure::Type::Box) {
            paintFrame(painter, area, lineWidth, colour);
        } else if (figure.type == Figure::Type::Line) {
            painter.setPen(QPen(colour, std::max(lineWidth - 0.5, 1.0)));
            painter.drawLine(area.topLeft(), area.bottomRight());
        } else {
            painter.setPen(Qt::black);
            painter.setBrush(colour);
            painter.drawEllipse(area.topLeft(), lineWidth + 1, lineWidth + 1);
        }
    }
    painter.setRenderHint(QPainter::Antialiasing, false);
    const QRectF seen = painter.window();
    for (const Figure& figure : labelled ? std::span(figures) : std::span<const Figure>())
        if (const QRectF area = areaOf(figure); !figure.label.empty() && area.intersects(seen))
            paintFigureLabel(painter, figure, area, seen);
    painter.restore();
}

} // namespace ti::ui
