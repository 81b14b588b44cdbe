#pragma once

#include "core/inspector/results.hpp"
#include "core/render/rendition.hpp"

#include <QString>

namespace ti::ui {

/// Text made from the sources' values; empty if one of them has changed.
[[nodiscard]] QString textFrom(const Sources& sources, const std::function<QString()>& make);
/// The stored values of one element in the channels shown.
[[nodiscard]] QString valuesAt(const Rendition& rendition, Index x, Index y, const QString& separator = ", ");
/// What they were as 8-bit pixels; empty if that is not known.
[[nodiscard]] QString pixelsAt(const Rendition& rendition, Index x, Index y);
/// "0.24 ± 1.08".
[[nodiscard]] QString meanAndDeviationText(const Moments& moments);
/// "18×3×224×224".
[[nodiscard]] QString sizesText(const Shape& shape);

} // namespace ti::ui
