#pragma once

#include "core/rules/keys/size_range.hpp"
#include "core/rules/learn/seen_tensor.hpp"

namespace ti {

struct SeenAxis {
    std::string name;
    SizeRange sizes;
    bool countsObjects = false;
};

/// Gives each tensor's axes names and size ranges, based on their content and the sizes shared with other tensors.
[[nodiscard]] std::vector<std::vector<SeenAxis>> axesOfEach(std::span<const SeenTensor> all);

} // namespace ti
