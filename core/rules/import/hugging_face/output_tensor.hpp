#pragma once

#include "core/rules/import/config.hpp"
#include "core/rules/import/hugging_face/processor_class.hpp"
#include "core/rules/import/model_input.hpp"

namespace ti {

/// The tensor that holds the images which a class gives under this config. Adds a note for what it leaves unchecked.
[[nodiscard]] ModelInput outputTensor(const ProcessorClass& known, Config& config, std::vector<std::string>& notes);

/// Only the recipe, for a class that is not known, and only if the config spells it out.
[[nodiscard]] std::optional<Recipe> spelledOutRecipe(Config& config);

} // namespace ti
