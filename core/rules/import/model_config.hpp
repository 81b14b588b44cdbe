#pragma once

#include "core/rules/contract.hpp"

namespace ti {

/// Whether some JSON is a model's config rather than a contract.
[[nodiscard]] bool looksLikeModelConfig(std::string_view text);

/// From the config of a Hugging Face image or video processor, or of a timm model. Rejects one for audio or text.
[[nodiscard]] Contract importModelConfig(std::string_view text);

} // namespace ti
