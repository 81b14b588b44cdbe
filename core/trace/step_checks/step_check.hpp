#pragma once

#include "core/trace/trace.hpp"

/// Mistakes that a trace can prove, and that one tensor alone often does not show.
namespace ti {

/// The checks that look for one finding in a step.
struct StepChecks {
    /// Compares the step with the one before it. Both have their values. Only the first finding of a step counts.
    std::optional<Finding> (*change)(const Step& before, const Step& after) = nullptr;
    /// Looks at the whole path of the step's image.
    std::optional<Finding> (*history)(const Trace& trace, Index step) = nullptr;
    /// Looks at the whole run, and gives each of its findings a step.
    std::vector<Finding> (*run)(const Trace& trace) = nullptr;
    /// An augmentation changes images on purpose, so most checks of a change leave it alone.
    bool coversAugmentations = false;
};

namespace stepChecks {
#define TI_FINDING(name, tensor, step, ...) TI_IF_##step(extern const StepChecks k##name;)
#include "core/verdict/findings.def"
#undef TI_FINDING
} // namespace stepChecks

inline constexpr std::array kStepChecks{
#define TI_FINDING(name, tensor, step, ...) TI_IF_##step(&stepChecks::k##name, )
#include "core/verdict/findings.def"
#undef TI_FINDING
};

/// Keeps the first finding at each line, since every sample that passes through the line would repeat it.
[[nodiscard]] std::vector<Finding> firstAtEachLine(const Trace& trace, std::vector<Finding> findings);

/// Standardized values span about five integers, and the darkest photo several times as many.
constexpr double kFewestLevels = 8;

/// The transpose that a step should have been, with the batch axis if the step adds one.
[[nodiscard]] Pipeline movingChannels(const Inspection& before, const Inspection& after);

/// One value before a step and after it.
struct ValuePair {
    double before;
    double after;
};

/// For each colour channel of the first item, its finite values at some thousands of pixels, sorted by their value
/// before the step. Empty unless the two images have the same size.
[[nodiscard]] std::vector<std::vector<ValuePair>> valuePairsOf(const Step& before, const Step& after);

} // namespace ti
