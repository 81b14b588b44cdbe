#include "core/trace/step_checks/step_check.hpp"
#include "core/trace/step_checks/training/losses.hpp"

namespace ti {
namespace {

std::vector<Finding> findConstantLabels(const Trace& trace) {
    // Even a class with 98% of the samples fills this many random draws only once in 200 runs.
    constexpr std::size_t kBeyondImbalance = 256;
    constexpr std::size_t kFewestLabels = 8;
    for (const RecordedLoader& loader : trace.recording.loaders) {
        for (const auto& [member, labels] : loader.labels) {
            const bool seesEnough = loader.isComplete ? labels.size() >= kFewestLabels
                                                      : loader.isShuffled && labels.size() >= kBeyondImbalance;
            if (!seesEnough || std::ranges::count(labels, labels.front()) < std::ssize(labels))
                continue;
            // An unlabelled dataset gives a placeholder, which no loss is given.
            const auto isGivenThem = [&, id = static_cast<double>(labels.front())](const Step& step) {
                return takesClassIds(step) && step.loss->isTargetFromLoader &&
                       trace.leadsTo(loader.step, step.number) &&
                       std::ranges::count(step.target->values(), id) == step.target->size();
            };
            // An evaluation may have a loader for each class.
            const auto isTrainedOnThem = [&](const Step& step) {
                return step.model && trace.modelOf(step)->isBeingTrained && trace.leadsTo(loader.step, step.number);
            };
            if (std::ranges::any_of(trace.steps, isGivenThem) && std::ranges::any_of(trace.steps, isTrainedOnThem))
                return {{.id = FindingId::ConstantLabels,
                         .basis = loader.isComplete ? FindingBasis::Fact : FindingBasis::Inferred,
                         .title = "every label is the same",
                         .evidence = {"{dataset} gives class {id} for all {count} that were seen, so the model has "
                                      "nothing to tell apart.",
                                      {Fact::word("dataset", loader.dataset), Fact::count("id", labels.front()),
                                       Fact::count("count", std::ssize(labels), "sample")}},
                         .fix = {"Check where the dataset takes its labels from. A lookup with a default, or a folder "
                                 "that is one level too high, gives one class."},
                         .step = loader.step}};
        }
    }
    return {};
}

} // namespace

const StepChecks stepChecks::kConstantLabels{.run = findConstantLabels};

} // namespace ti
