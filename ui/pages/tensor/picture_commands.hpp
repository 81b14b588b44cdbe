#pragma once

#include "ui/pages/tensor/model/tensor_model.hpp"
#include "ui/state/context.hpp"

class QWidget;

namespace ti::ui {

/// Carries out the commands that take the picture elsewhere, or bring a label map onto it.
void connectPictureCommands(Context context, TensorModel& model, QWidget* page);

} // namespace ti::ui
