#include "core/trace/step_checks/step_check.hpp"
#include "core/trace/step_checks/targets/mask_steps.hpp"

namespace ti {
namespace {

/// A mask whose ids were divided by 255, and that stays so.
std::vector<Finding> findScaledLabels(const Trace& trace) {
    const std::vector<std::vector<const Step*>> paths = pathsOfMasks(trace);
    std::vector<Finding> findings;
    for (const std::vector<const Step*>& path : paths) {
        for (std::size_t at = 1; at < path.size(); ++at) {
            const double was = largestValueOf(*path[at - 1]);
            const double is = largestValueOf(*path[at]);
            const bool staysSo = isFloat(path.back()->dtype) && largestValueOf(*path.back()) == is;
            if (!holdsSmallIds(*path[at - 1]) || std::abs(is * kWhite - was) > 0.01 * was || !staysSo)
                continue;
            findings.push_back(
                {.id = FindingId::ScaledLabels,
                 .basis = was < kWhite / 4 ? FindingBasis::Fact : FindingBasis::Inferred,
                 .title = "the mask's class ids are divided by 255",
                 .evidence = {"its largest id was {id}, so the target is now {value} at most.",
                              {Fact::number("id", was), Fact::number("value", is, 2)}},
                 .fix = {"Do not divide this mask. Only a mask of 0 and 255 needs that, and mask > 0 suits both."},
                 .step = path[at]->number});
        }
    }
    return firstAtEachLine(trace, findings);
}

} // namespace

const StepChecks stepChecks::kScaledLabels{.run = findScaledLabels};

} // namespace ti
