#pragma once

#include "core/render/contact_sheet.hpp"

#include <QImage>

namespace ti::ui {

/// The result fits into `box`. A small image without overlays is not enlarged, so it may be smaller.
[[nodiscard]] QImage thumbnailOf(const Layers& layers, QSize box);
[[nodiscard]] QImage thumbnailOf(const ContactSheet& sheet, QSize box);
/// Draws a small histogram of the values between `ends`, on a transparent background.
[[nodiscard]] QImage sparklineOf(const Quantiles& values, DisplayRange ends, const QColor& colour, QSize box);

} // namespace ti::ui
