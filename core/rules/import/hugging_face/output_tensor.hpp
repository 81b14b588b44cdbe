#pragma once

#include "core/rules/import/config.hpp"
#include "core/rules/import/hugging_face/processor_class.hpp"
#include "core/rules/import/model_input.hpp"

namespace ti {

/// The image tensor that a processor class outputs under this config. Adds a note for whatever is left unchecked.
[[nodiscard]] ModelInput outputTensor(const ProcessorClass& known, Config& config, std::vector<std::string>& notes);

/// The recipe of an unknown processor class, if the config states it completely.
[[nodiscard]] std::optional<Recipe> explicitRecipe(Config& config);

} // namespace ti
