#pragma once

#include "core/rules/keys/size_range.hpp"
#include "core/rules/learn/seen_tensor.hpp"

namespace ti {

struct SeenAxis {
    std::string name;
    SizeRange sizes;
    bool countsObjects = false;
};

/// Names and bounds the axes of each tensor, by what they hold and by the sizes that they share with the others.
[[nodiscard]] std::vector<std::vector<SeenAxis>> axesOfEach(std::span<const SeenTensor> all);

} // namespace ti
