#pragma once

#include "core/render/rendition.hpp"

namespace ti {

/// Whether a map is drawn from several channels at once: flow as a colour wheel, or three of many bands as colours.
[[nodiscard]] bool isComposite(const Inspection& inspection);
/// Sets the kind and the channels of a composite rendition.
void chooseComposite(Rendition& rendition, const Inspection& inspection, const PreviewOptions& options);
/// Scales a map or a volume to the range of its measurements. Returns false if it should be drawn as an ordinary image.
bool showMeasurements(Rendition& rendition, const Inspection& inspection);

/// The scaling that draws `low` as black and `high` as white.
[[nodiscard]] Scaling stretching(double low, double high);

} // namespace ti
