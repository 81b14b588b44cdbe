#include "ui/theme/shapes.hpp"

#include <QPainterPath>

#include <map>

namespace ti::ui {
namespace {

/// Draws around the origin with a round pen, and leaves the painter as it was.
template <class Draw>
void stroke(QPainter& painter, const QPointF& origin, const QColor& colour, const Draw& draw) {
    constexpr double kStrokeWidth = 1.6;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(origin);
    painter.setPen(QPen(colour, kStrokeWidth, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.setBrush(Qt::NoBrush);
    draw();
    painter.restore();
}

QPainterPath pathOf(Tone tone) {
    QPainterPath path;
    const auto line = [&](std::initializer_list<QPointF> points) {
        path.addPolygon(QPolygonF(QList<QPointF>(points)));
    };
    switch (tone) {
    case Tone::Neutral: path.addEllipse(QPointF(), 0.8, 0.8); break;
    case Tone::Good: line({{-4.5, 0.5}, {-1.5, 3.5}, {4.5, -4}}); break;
    case Tone::Unchecked:
        path.moveTo(-2.6, -2.6);
        path.cubicTo({-2.4, -5.8}, {3, -5.6}, {2.7, -2.4});
        path.cubicTo({2.5, -0.7}, {0, -0.9}, {0, 1.4});
        line({{0, 4.4}, {0, 4.5}});
        break;
    case Tone::Suspect:
        line({{0, -5.2}, {5.8, 4.8}, {-5.8, 4.8}, {0, -5.2}});
        line({{0, -0.6}, {0, 1.8}});
        break;
    case Tone::Fault:
        line({{-3.8, -3.8}, {3.8, 3.8}});
        line({{-3.8, 3.8}, {3.8, -3.8}});
        break;
    }
    return path;
}

} // namespace

void paintMark(QPainter& painter, Tone tone, const QRectF& box) {
    paintMark(painter, tone, box, colourOf(textColourOf(tone)));
}

void paintMark(QPainter& painter, Tone tone, const QRectF& box, const QColor& colour) {
    stroke(painter, box.center(), colour, [&] { painter.drawPath(pathOf(tone)); });
}

void paintArrow(QPainter& painter, Qt::ArrowType direction, const QPointF& centre, const QColor& colour) {
    const std::map<Qt::ArrowType, double> turns{{Qt::LeftArrow, 90}, {Qt::UpArrow, 180}, {Qt::RightArrow, 270}};
    stroke(painter, centre, colour, [&] {
        painter.rotate(turns.contains(direction) ? turns.at(direction) : 0);
        painter.drawPolyline(QPolygonF(QList<QPointF>{{-3, -1.5}, {0, 1.5}, {3, -1.5}}));
    });
}

void paintBox(QPainter& painter, const QRectF& box, const QColor& fill, const QColor& outline) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(outline.isValid() ? QPen(outline) : QPen(Qt::NoPen));
    painter.setBrush(fill.isValid() ? QBrush(fill) : QBrush());
    const double radius = std::min<double>(kRadius, std::min(box.width(), box.height()) / 4);
    painter.drawRoundedRect(outline.isValid() ? box.adjusted(0.5, 0.5, -0.5, -0.5) : box, radius, radius);
    painter.restore();
}

void paintFocus(QPainter& painter, const QRectF& box) {
    stroke(painter, {}, {}, [&] {
        painter.setPen(QPen(colourOf(TextColour::Link), kFocusWidth));
        painter.drawRoundedRect(box.adjusted(1, 1, -1, -1), kRadius - 1, kRadius - 1);
    });
}

} // namespace ti::ui
