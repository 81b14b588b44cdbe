#pragma once

#include "core/diagnose/inspection.hpp"
#include "core/model/model.hpp"

namespace ti {

/// Tells an inspection what the model wants, before it begins.
void informOfModel(const Model& model, Choices& choices, Goal& goal);

/// Some models were trained on what is usually a mistake, such as a second division by 255. If the tensor has just that
/// scaling, this gives it, to be inspected again with it as the stated recipe.
[[nodiscard]] std::optional<Scaling> unusualScalingOfModel(const Inspection& inspection, const Model& model);

/// Adds a mismatch for what does not fit the model, or a suspect finding where either side is in doubt, all with one
/// fix. An image file is a source and no input, so it only gets the steps that would prepare it.
void checkAgainstModel(Inspection& inspection, const Model& model);

/// Whether it holds images, which a model could be given.
[[nodiscard]] bool couldBeInput(const Inspection& inspection);

} // namespace ti
