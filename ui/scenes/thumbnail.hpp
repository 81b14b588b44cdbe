#pragma once

#include "core/render/contact_sheet.hpp"

#include <QImage>

namespace ti::ui {

/// One sample for each pixel of the box at most, so a small image with nothing on it comes out smaller than the box.
[[nodiscard]] QImage thumbnailOf(const Layers& layers, QSize box);
[[nodiscard]] QImage thumbnailOf(const ContactSheet& sheet, QSize box);
/// The outline of the values' histogram between two ends, on a clear ground.
[[nodiscard]] QImage sparklineOf(const Quantiles& values, DisplayRange ends, const QColor& colour, QSize box);

} // namespace ti::ui
