#pragma once

#include "core/contract/contract.hpp"

/// The rules that look at values. Each gives a mismatch, or nothing if the rule holds.
namespace ti {

[[nodiscard]] std::string classesText(const TensorRules& rules);
[[nodiscard]] std::string recipeText(const Recipe& recipe);

/// NaN is left out: it is masked, or the `finite` rule's to report.
[[nodiscard]] std::optional<Mismatch> checkClasses(const Tensor& tensor, const TensorRules& rules);
/// `indexed` says that the inspected tensor has the file's own axes, so that an index into it means something.
[[nodiscard]] std::optional<Mismatch> checkRecipe(const Inspection& inspection, const Recipe& recipe, bool indexed);
/// `masked` is the same view with NaN for padding.
[[nodiscard]] std::optional<Mismatch> paddingMarkedReal(const Inspection& inspection, const ImageView& masked,
                                                        const Scaling& recipe);
/// How the pixels contradict the channel, height and width axes; empty if they do not.
[[nodiscard]] std::string contradictionOfAxes(const Inspection& inspection);

} // namespace ti
