#include "core/trace/step_checks/step_check.hpp"

namespace ti {
namespace {

/// A camera of 10 to 14 bits uses only the low end of a 16-bit file, which is what a reader drops.
std::vector<Finding> findDetailLost(const Trace& trace) {
    constexpr double kFewLevels = 64;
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

const StepChecks stepChecks::kDetailLost{.run = findDetailLost};

} // namespace ti
