#pragma once

#include "core/inspector/results.hpp"
#include "core/render/rendition.hpp"

#include <QString>

namespace ti::ui {

/// Calls `make`, which reads values from the sources. Returns an empty string if one of the files has changed.
[[nodiscard]] QString textFrom(const Sources& sources, const std::function<QString()>& make);
/// The stored values of one element in the channels shown.
[[nodiscard]] QString valuesAt(const Rendition& rendition, Index x, Index y, const QString& separator = ", ");
/// Returns the same values as 8-bit pixels, or an empty string if the scaling is not known.
[[nodiscard]] QString pixelsAt(const Rendition& rendition, Index x, Index y);
/// Returns a text such as "0.24 ± 1.08".
[[nodiscard]] QString meanAndDeviationText(const Moments& moments);
/// Returns a text such as "18×3×224×224".
[[nodiscard]] QString sizesText(const Shape& shape);

} // namespace ti::ui
