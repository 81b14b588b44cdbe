#include "core/trace/step_checks/step_check.hpp"
#include "core/trace/step_checks/training/losses.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

std::string adviceForId(Index id, Index classes) {
    if (id == classes)
        return "Give the head one more output if 0 is a class, such as the background. Otherwise number the classes "
               "from 0.";
    if (id == 255 || id < 0)
        return fmt::format("If {0} marks what is to be left out, pass ignore_index={0}. Otherwise map it to its class.",
                           id);
    return "Map the labels to the ids from 0 up, and give the head one output for each.";
}

std::vector<Finding> findLabelsOutOfRange(const Trace& trace) {
    std::vector<Finding> findings;
    for (const Step& step : trace.steps) {
        if (!takesClassIds(step))
            continue;
        const std::vector<double> ids = step.target->values();
        const Index classes = step.shape[1];
        const auto stray = std::ranges::find_if(ids, [&](double id) {
            return (id < 0 || id >= static_cast<double>(classes)) && std::llround(id) != step.loss->ignoredId;
        });
        if (stray != ids.end())
            findings.push_back(
                {.id = FindingId::LabelsOutOfRange,
                 .basis = FindingBasis::Fact,
                 .title = "a label is beyond the model's classes",
                 .evidence = {"the target holds {id}, and the prediction has {outputs}, for the ids 0 to {last}.",
                              {Fact::count("id", std::llround(*stray)), Fact::count("outputs", classes, "output"),
                               Fact::count("last", classes - 1)}},
                 .fix = {adviceForId(std::llround(*stray), classes)},
                 .step = step.number});
    }
    return firstAtEachLine(trace, findings);
}

} // namespace

const StepChecks stepChecks::kLabelsOutOfRange{.run = findLabelsOutOfRange};

} // namespace ti
