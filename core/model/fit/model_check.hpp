#pragma once

#include "core/diagnose/inspection.hpp"
#include "core/model/model.hpp"

#include <functional>

namespace ti {

/// Tells an inspection what the model wants, before it begins.
void informOfModel(const Model& model, Choices& choices, Goal& goal);

/// Calls `collect` for the evidence of the tensor itself, and adds what the model says about it. `collect` may be
/// called a second time, with a recipe among the choices. An image file is a source and not yet an input, so it only
/// gets the steps that would prepare it.
[[nodiscard]] Inspection checkAgainstModel(const Model& model, Choices choices,
                                           const std::function<Inspection(const Choices&)>& collect);

/// Whether it holds images, which a model could be given.
[[nodiscard]] bool couldBeInput(const Inspection& inspection);

} // namespace ti
