#pragma once

#include "core/render/rendition.hpp"

namespace ti {

/// Whether a map is drawn from several channels at once: flow as a colour wheel, or three of many bands as colours.
[[nodiscard]] bool isComposite(const Inspection& inspection);
/// Sets the kind and the channels of such a rendition.
void chooseComposite(Rendition& rendition, const Inspection& inspection, const PreviewOptions& options);
/// Scales a map or a volume to the range that its measurements span. False if it is to be drawn as any image is.
bool showMeasurements(Rendition& rendition, const Inspection& inspection);

/// The scaling that draws `low` as black and `high` as white.
[[nodiscard]] Scaling stretching(double low, double high);

} // namespace ti
