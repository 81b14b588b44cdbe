#pragma once

#include "core/diagnose/inspection.hpp"
#include "core/model/model.hpp"

#include <functional>

namespace ti {

/// Tells an inspection what the model wants, before it begins.
void addModelHints(const Model& model, Choices& choices, Goal& goal);

/// Calls `collect` to inspect the tensor, and checks the result against the model. `collect` may be called a second
/// time, with a recipe among the choices. An image file is not yet a model input, so it only gets the preprocessing
/// steps.
[[nodiscard]] Inspection checkAgainstModel(const Model& model, Choices choices,
                                           const std::function<Inspection(const Choices&)>& collect);

/// Whether it holds images, which a model could be given.
[[nodiscard]] bool couldBeInput(const Inspection& inspection);

} // namespace ti
