#pragma once

#include "core/render/rendition.hpp"

namespace ti {

/// The picture itself, with a title and its captions.
[[nodiscard]] std::string pictureHtml(const Rendition& rendition, const std::string& title);
/// One histogram lane for each channel on a shared scale, with mean and std. Empty if the values do not vary.
[[nodiscard]] std::string lanesHtml(const Inspection& inspection, const Control& control);

} // namespace ti
