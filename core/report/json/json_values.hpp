#pragma once

#include "core/diagnose/inspection.hpp"

#include <nlohmann/json.hpp>

/// The values that stand in more than one kind of report.
namespace ti {

using Json = nlohmann::ordered_json;

/// NaN and Inf are written as null.
[[nodiscard]] std::string lineOf(const Json& json);

template <class Value>
[[nodiscard]] Json orNull(const std::optional<Value>& value) {
    return value ? Json(*value) : Json();
}

[[nodiscard]] Json actionJson(const Action& action, Dialect dialect);
[[nodiscard]] Json mismatchJson(const Mismatch& mismatch);
[[nodiscard]] Json meansAndDeviations(const std::vector<Moments>& channels);

} // namespace ti
