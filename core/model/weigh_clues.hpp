#pragma once

#include "core/base/control.hpp"
#include "core/model/read_model.hpp"

namespace ti {

/// Sets the model's expected values, channel order and evidence. The model is run only if the other evidence leaves the
/// family uncertain, and then also on the user's photos.
void weighClues(Model& model, const ModelClues& clues, const ModelOptions& options, const Control& control);

} // namespace ti
