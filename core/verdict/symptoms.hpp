#pragma once

#include "core/verdict/finding.hpp"

/// One cause gives one finding, and not a list of its symptoms. symptoms.cpp has the table of which explains which.
namespace ti {

/// Where a cause and its symptom were both found.
enum class SymptomScope : std::uint8_t {
    Item,   ///< In one item of a batch.
    Tensor, ///< In one tensor.
    Trace,  ///< On the path of one image through a trace, with the cause no later than the symptom.
};

[[nodiscard]] bool explains(SymptomScope scope, const Finding& cause, const Finding& symptom);
[[nodiscard]] bool anyExplains(SymptomScope scope, std::span<const Finding> causes, const Finding& symptom);

/// Whether the finding says that a scale or an offset was applied wrongly. Another scale and offset can undo that.
[[nodiscard]] bool isMisscaling(FindingId id);

} // namespace ti
