#pragma once

#include "core/rules/import/config.hpp"

namespace ti {

/// Builds a contract for a tensor of this name from the keys of timm's `pretrained_cfg`.
[[nodiscard]] Contract importTimm(Config config, const std::string& tensor);

} // namespace ti
