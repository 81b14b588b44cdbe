#pragma once

#include "core/rules/contract.hpp"

namespace ti {

/// Whether some JSON is a model's config rather than a contract.
[[nodiscard]] bool looksLikeModelConfig(std::string_view text);

/// Builds a contract from a Hugging Face image or video processor's config, or timm's. Rejects an audio or text config.
[[nodiscard]] Contract importModelConfig(std::string_view text);

} // namespace ti
