#pragma once

#include "core/report/json/json.hpp"

/// The JSON values that several kinds of report share.
namespace ti {

template <class Value>
[[nodiscard]] Json orNull(const std::optional<Value>& value) {
    return value ? Json(*value) : Json();
}

[[nodiscard]] Json actionJson(const Action& action, Dialect dialect);
/// The keys that every finding has, in a report and in a trace.
[[nodiscard]] Json findingJson(const Finding& finding);
[[nodiscard]] Json mismatchJson(const Finding& broken);
[[nodiscard]] Json uncheckedJson(const Coverage& coverage);
[[nodiscard]] Json meansAndDeviations(const std::vector<Moments>& channels);
/// Every item's detections from the usual score on.
[[nodiscard]] Json detectionsJson(const Detections& detections, const ClassNames* names);

} // namespace ti
