#pragma once

#include "ui/theme/theme.hpp"

#include <QPainter>

namespace ti::ui {

/// A tick, a cross, a warning triangle, a question mark or a dot, in the middle of `box`.
void paintMark(QPainter& painter, Tone tone, const QRectF& box);
void paintMark(QPainter& painter, Tone tone, const QRectF& box, const QColor& colour);
/// A small chevron.
void paintArrow(QPainter& painter, Qt::ArrowType direction, const QPointF& centre, const QColor& colour);
/// With rounded corners. An invalid colour is left out.
void paintBox(QPainter& painter, const QRectF& box, const QColor& fill, const QColor& outline = {});
/// Just inside `box`.
void paintFocus(QPainter& painter, const QRectF& box);

} // namespace ti::ui
