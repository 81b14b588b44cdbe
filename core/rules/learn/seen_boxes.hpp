#pragma once

#include "core/rules/learn/seen_tensor.hpp"

namespace ti {

/// Learns the `boxes` rule for a tensor of boxes, whose images are taken to be the largest photos in `all`. Returns
/// null unless the boxes of all samples together determine the format.
[[nodiscard]] RulePtr learnBoxes(const SeenTensor& boxes, std::span<const SeenTensor> all);

} // namespace ti
