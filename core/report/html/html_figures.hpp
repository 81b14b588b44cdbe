#pragma once

#include "core/render/layers.hpp"

namespace ti {

/// A PNG as the `src` of an image.
[[nodiscard]] std::string imageAddress(const Layers& layers, Index longestSide);
[[nodiscard]] std::string pngAddress(const std::string& png);
/// The image with its overlays, a title, its captions and a legend of its ids.
[[nodiscard]] std::string imageHtml(const Layers& layers, const std::string& title, const ClassNames* names = nullptr);
/// Images whose detections are drawn by the browser, and a slider that hides those below a score.
[[nodiscard]] std::string detectionsHtml(const std::vector<std::pair<std::string, Layers>>& titledImages);
/// One histogram lane for each channel on a shared scale, with mean and std. Empty if the values do not vary.
[[nodiscard]] std::string lanesHtml(const Inspection& inspection, const Control& control);

} // namespace ti
