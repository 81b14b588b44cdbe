#pragma once

#include "core/meaning/targets/box_format.hpp"
#include "core/rules/checked_tensor.hpp"

/// Pairs boxes with the images that a contract names for them. Either may be a list or one tensor.
namespace ti {

/// A mismatch if a list of boxes, or a table with a row for each image, has another length than the images.
[[nodiscard]] std::optional<Mismatch> findOtherLength(const CheckedTensor& boxes, const std::string& images);

/// As `BoxTable::images`: empty if the images are missing, or their axes are in doubt.
[[nodiscard]] std::vector<Sides> sidesFor(const CheckedTensor& boxes, const std::string& images);

} // namespace ti
