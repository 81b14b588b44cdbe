#pragma once

#include "core/rules/import/config.hpp"

namespace ti {

/// From the keys of timm's `pretrained_cfg`, for a tensor of this name.
[[nodiscard]] Contract importTimm(Config config, const std::string& tensor);

} // namespace ti
