#pragma once

#include "core/compare/comparison.hpp"
#include "core/io/source.hpp"
#include "core/model/fit/predictions.hpp"
#include "core/rules/check_result.hpp"

/// The JSON that scripts depend on: keys may be added, never renamed or dropped. Each is one line with no line break.
namespace ti {

[[nodiscard]] std::string reportJson(const Inspection& inspection, Dialect dialect);
[[nodiscard]] std::string entriesJson(const Source& source);
[[nodiscard]] std::string comparisonJson(const EntryComparison& result, std::optional<Dialect> dialect);
/// The worst entry's keys, with every entry's under "entries".
[[nodiscard]] std::string containerComparisonJson(const std::vector<std::string>& entries, std::size_t worst);
[[nodiscard]] std::string checkJson(const CheckResult& result);
[[nodiscard]] std::string modelJson(const Model& model, Dialect dialect);
/// These add the model and its answers to the JSON of a report, and of a comparison.
[[nodiscard]] std::string reportJsonWith(const std::string& json, const Model& model, const Predictions& predictions,
                                         Dialect dialect);
[[nodiscard]] std::string comparisonJsonWith(const std::string& json, const Model& model, const Inspection& b,
                                             const Predictions& predictions, Dialect dialect);
/// Adds the report's text under "text", for callers that want both from one run.
[[nodiscard]] std::string withText(const std::string& json, const std::string& text);

} // namespace ti
