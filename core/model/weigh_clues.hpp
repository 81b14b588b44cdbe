#pragma once

#include "core/base/control.hpp"
#include "core/model/clues.hpp"

namespace ti {

/// Gives the model its values, order and evidence. It is run only if all else leaves the family in doubt, and then on
/// `ownPhotos` too, which are RGB levels.
void weighClues(Model& model, const ModelClues& clues, const std::vector<ImageView>& ownPhotos, const Control& control);

} // namespace ti
