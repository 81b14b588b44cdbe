#pragma once

#include "app/native/model_callbacks.hpp"
#include "core/inspector/inspector.hpp"

#include <nlohmann/json.hpp>

namespace ti::native {

/// Opens a call's `model`, which has a `path`, or else is a Python object that is run on tensors like `fed`.
[[nodiscard]] ModelPtr modelOf(const nlohmann::json& model, const std::function<InspectedSample()>& fed,
                               ModelCallbacks& callbacks, const Inspector& inspector);

/// For one of two models that are compared. A module takes NCHW images of any size.
[[nodiscard]] Inspector::ModelOpener openerOfModel(const nlohmann::json& model, ModelCallbacks& callbacks);

/// Opens a model that a trace has seen being called: a file, or a module's weights, which are not run.
[[nodiscard]] ModelPtr tracedModelOf(const nlohmann::json& model, const Inspector& inspector);

} // namespace ti::native
