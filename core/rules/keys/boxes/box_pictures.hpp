#pragma once

#include "core/meaning/targets/box_format.hpp"
#include "core/rules/subject.hpp"

/// Pairs boxes with the pictures that a contract names for them. Either may be a list or one tensor.
namespace ti {

/// That a list, or a table with a row for each picture, is not as long as the pictures are many.
[[nodiscard]] std::optional<Mismatch> findOtherLength(const Subject& boxes, const std::string& pictures);

/// As `BoxTable::pictures`: empty if the pictures are missing, or their axes are in doubt.
[[nodiscard]] std::vector<Sides> sidesFor(const Subject& boxes, const std::string& pictures);

} // namespace ti
