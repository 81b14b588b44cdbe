#pragma once

#include "core/rules/import/config.hpp"

namespace ti {

/// Whether a config names an image or video processor, or has keys that only such processors have.
[[nodiscard]] bool describesImages(const Json& json);

/// Builds a contract from the config that an image or video processor saves, in any version of transformers.
[[nodiscard]] Contract importProcessorConfig(Config config);

} // namespace ti
