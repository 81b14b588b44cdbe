#pragma once

#include "core/rules/contract.hpp"

namespace ti {

/// Whether some JSON is a model's config rather than a contract.
[[nodiscard]] bool looksLikeModelConfig(std::string_view text);

/// From a Hugging Face preprocessor_config.json or a timm config.json.
[[nodiscard]] Contract importModelConfig(std::string_view text);

} // namespace ti
