#pragma once

#include "core/rules/learn/seen_tensor.hpp"

namespace ti {

/// The `boxes` rule for a tensor that holds some, with the largest photos in `all` as their images. Null unless
/// all its boxes together decide their format.
[[nodiscard]] RulePtr learnBoxes(const SeenTensor& boxes, std::span<const SeenTensor> all);

} // namespace ti
