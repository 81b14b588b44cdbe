#pragma once

#include "core/model/model.hpp"
#include "core/rules/contract.hpp"

namespace ti {

/// The rules for the shape and the dtype that the model declares, or else that its config states.
[[nodiscard]] std::vector<RulePtr> formRulesOf(const Model& model);
/// The declared input, or else a float32 NCHW batch with what is known of its sizes.
[[nodiscard]] InputForm likeliestFormOf(const Model& model);
/// These two are null if the property is unknown. Otherwise they give a rule, however low the confidence is.
[[nodiscard]] RulePtr valuesRuleOf(const Model& model);
[[nodiscard]] RulePtr orderRuleOf(const Model& model);

/// A contract for a file's default entry, with all that is stated or certain. Its notes say what is left out.
[[nodiscard]] Contract contractOf(const Model& model);

} // namespace ti
