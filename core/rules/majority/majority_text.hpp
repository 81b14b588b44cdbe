#pragma once

#include "core/rules/majority/majority.hpp"

namespace ti {

/// "Another dtype".
[[nodiscard]] std::string_view titleOf(Outlier outlier);
/// "float64, where most are float32". The outlier must be one that `majority` finds in `file`.
[[nodiscard]] std::string outlierText(Outlier outlier, const FileTraits& file, const Majority& majority);
/// "Most files are float32 (3, 224, 224) with ImageNet's mean and std, likely RGB." Empty if there is no majority.
/// The majority was found among `compared` of `total` files.
[[nodiscard]] std::string majorityText(const Majority& majority, Index compared, Index total);

} // namespace ti
