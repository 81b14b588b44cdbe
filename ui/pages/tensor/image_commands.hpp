#pragma once

#include "ui/pages/tensor/model/tensor_model.hpp"
#include "ui/state/context.hpp"

class QWidget;

namespace ti::ui {

/// Connects the commands that copy or save the image, or overlay a label map on it.
void connectImageCommands(Context context, TensorModel& model, QWidget* page);

} // namespace ti::ui
