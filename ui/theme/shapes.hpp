#pragma once

#include "ui/theme/theme.hpp"

#include <QPainter>

namespace ti::ui {

/// A tick, a cross, a warning triangle, a question mark or a dot, in the middle of `box`.
void paintMark(QPainter& painter, Tone tone, const QRectF& box);
void paintMark(QPainter& painter, Tone tone, const QRectF& box, const QColor& colour);
/// A small chevron.
void paintArrow(QPainter& painter, Qt::ArrowType direction, const QPointF& centre, const QColor& colour);
/// Draws a box with rounded corners. An invalid colour omits the fill or the outline.
void paintBox(QPainter& painter, const QRectF& box, const QColor& fill, const QColor& outline = {});
/// Draws the keyboard focus ring just inside `box`.
void paintFocus(QPainter& painter, const QRectF& box);

} // namespace ti::ui
