#pragma once

#include "core/rules/import/config.hpp"

namespace ti {

/// Whether a config names an image or video processor, or has keys that only those have.
[[nodiscard]] bool describesImages(const Json& json);

/// From what an image or video processor of transformers saves, in any version.
[[nodiscard]] Contract importProcessorConfig(Config config);

} // namespace ti
