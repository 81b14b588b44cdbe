#include "core/trace/step_checks/step_check.hpp"

namespace ti {
namespace {

constexpr double kFewLevels = 64;

/// Floats that are written into a model's integer input are cut to their whole part, with no error.
std::optional<Finding> findInIntegerInput(const Step& before, const Step& fed) {
    if (fed.role != StepRole::Model || isFloat(fed.dtype) || !fed.inspection->meaning.hasColours)
        return std::nullopt;
    const Moments& given = before.inspection->statistics.all;
    const Moments& all = fed.inspection->statistics.all;
    if (given.max - given.min < kFewLevels || all.max - all.min >= kFewestLevels)
        return std::nullopt;
    return Finding{
        .id = FindingId::DetailLost,
        .basis = FindingBasis::Fact,
        .title = "the model's integer input keeps almost nothing of the image",
        .evidence = {"the input is {dtype}, and after this line it holds only {levels}.",
                     {Fact::word("dtype", nameOf(fed.dtype)),
                      Fact::count("levels", std::llround(all.max - all.min) + 1, "level")}},
        .fix = {"Do not normalize for a quantized input. Give it the integers that 'tinspect model' lists."}};
}

/// A camera of 10 to 14 bits uses only the low end of a 16-bit file, which is what a reader drops.
std::vector<Finding> findDetailLost(const Trace& trace) {
    std::vector<Finding> findings;
    for (const Step& step : trace.steps) {
        if (step.file.dtype != DType::UInt16 || step.dtype != DType::UInt8 || !step.inspection)
            continue;
        const Moments& all = step.inspection->statistics.all;
        if (all.max < kFewLevels)
            findings.push_back(
                {.id = FindingId::DetailLost,
                 .basis = FindingBasis::Fact,
                 .title = "a 16-bit file is read as 8 bits",
                 .evidence = {"the reader keeps only the high byte of each value, which leaves {levels}.",
                              {Fact::count("levels", std::llround(all.max - all.min) + 1, "level")}},
                 .fix = {"Read it with cv2.IMREAD_UNCHANGED or cv2.IMREAD_ANYDEPTH, and scale the values yourself."},
                 .step = step.number});
    }
    return firstAtEachLine(trace, findings);
}

} // namespace

const StepChecks stepChecks::kDetailLost{.change = findInIntegerInput, .run = findDetailLost};

} // namespace ti
