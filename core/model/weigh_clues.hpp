#pragma once

#include "core/base/control.hpp"
#include "core/model/clues.hpp"

namespace ti {

/// Sets the model's expected values, channel order and evidence. The model is run only if the other evidence leaves the
/// family uncertain, and then also on `ownPhotos`, which are RGB from 0 to 255.
void weighClues(Model& model, const ModelClues& clues, const std::vector<ImageView>& ownPhotos, const Control& control);

} // namespace ti
