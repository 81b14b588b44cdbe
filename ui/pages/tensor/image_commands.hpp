#pragma once

#include "ui/pages/tensor/model/tensor_model.hpp"
#include "ui/state/context.hpp"

class QWidget;

namespace ti::ui {

/// Carries out the commands that take the image elsewhere, or bring a label map onto it.
void connectImageCommands(Context context, TensorModel& model, QWidget* page);

} // namespace ti::ui
