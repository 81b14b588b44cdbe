#pragma once

#include "app/native/questions.hpp"
#include "core/inspector/inspector.hpp"

#include <nlohmann/json.hpp>

namespace ti::native {

/// From a call's `model`, which has a `path`, or else is live and is run on tensors like `fed`.
[[nodiscard]] ModelPtr modelOf(const nlohmann::json& model, const std::function<InspectedSample()>& fed,
                               Questions& questions, const Inspector& inspector);

/// A file, or the weights of a module that a trace has seen being fed. Those are not run.
[[nodiscard]] ModelPtr fedModelOf(const nlohmann::json& model, const Inspector& inspector);

} // namespace ti::native
