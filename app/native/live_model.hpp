#pragma once

#include "app/native/questions.hpp"
#include "core/inspector/inspector.hpp"

#include <nlohmann/json.hpp>

namespace ti::native {

/// From a call's `model`, which has a `path`, or else is live and is run on tensors like `fed`.
[[nodiscard]] ModelPtr modelOf(const nlohmann::json& model, const std::function<Examined()>& fed, Questions& questions,
                               const Inspector& inspector);

} // namespace ti::native
