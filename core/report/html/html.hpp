#pragma once

#include "core/compare/comparison.hpp"
#include "core/model/fit/predictions.hpp"

/// Pages for a bug report: one file each, with no scripts and nothing to fetch.
namespace ti {

[[nodiscard]] std::string reportHtml(const Inspection& inspection, const std::string& name, Index item = 0,
                                     const Control& control = {}, const Predictions& predictions = {});
[[nodiscard]] std::string comparisonHtml(const Comparison& comparison, const std::string& nameA,
                                         const std::string& nameB, const Control& control = {},
                                         const Predictions& predictions = {});

} // namespace ti
