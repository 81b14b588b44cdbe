#pragma once

#include "core/compare/comparison.hpp"
#include "core/dataset/audit.hpp"
#include "core/io/source.hpp"
#include "core/model/fit/predictions.hpp"
#include "core/model/layers/model_comparison.hpp"
#include "core/rules/check_result.hpp"
#include "core/trace/trace_comparison.hpp"

#include <nlohmann/json.hpp>

/// The JSON that scripts depend on: keys may be added, never renamed or dropped.
namespace ti {

using Json = nlohmann::ordered_json;

/// One line with no line break. NaN and Inf are written as null.
[[nodiscard]] std::string lineOf(const Json& json);

[[nodiscard]] Json reportJson(const Inspection& inspection, Dialect dialect);
[[nodiscard]] Json entriesJson(const Source& source);
[[nodiscard]] Json comparisonJson(const EntryComparison& result, std::optional<Dialect> dialect);
[[nodiscard]] Json checkJson(const CheckResult& result);
[[nodiscard]] Json modelJson(const Model& model, Dialect dialect);
/// The keys that a model's two predictions add to a report or a comparison, under the names `first` and `second`.
[[nodiscard]] Json predictionsJson(const Predictions& predictions, const char* first, const char* second);
[[nodiscard]] Json modelComparisonJson(const ModelComparison& comparison);
[[nodiscard]] Json auditJson(const Audit& audit);
[[nodiscard]] Json traceJson(const Trace& trace);
[[nodiscard]] Json traceComparisonJson(const TracePair& pair);

} // namespace ti
