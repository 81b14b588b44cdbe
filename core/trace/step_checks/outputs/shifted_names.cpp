#include "core/diagnose/detectors/outputs/names_count.hpp"
#include "core/trace/step_checks/step_check.hpp"

namespace ti {
namespace {

/// The classes of a model, and those that it has answered with.
struct Answer {
    Index classes = 0;
    std::set<Index> ids;
};

std::optional<Answer> answerIn(const Step& output) {
    if (const DetectionsPtr& detections = output.detections) {
        if (!detections->classes)
            return std::nullopt;
        Answer answer{*detections->classes + detections->firstId};
        for (const Detection& detection : detections->candidates)
            answer.ids.insert(detection.id);
        return answer;
    }
    if (!output.values || output.shape.size() != 2)
        return std::nullopt;
    Answer answer{output.shape[1]};
    for (const TopClasses& row : topClassesOf(*output.values))
        for (const ClassScore& one : row)
            answer.ids.insert(one.id);
    return answer;
}

/// Other strings are looked up by other numbers too, such as those of the items or of the nearest neighbours.
bool looksUpClasses(const NameFacts& lookup, const Answer& answer) {
    constexpr Index kFewestClasses = 3;
    if (answer.classes < kFewestClasses ||
        std::abs(lookup.names - answer.classes) > std::max<Index>(answer.classes / 4, 1))
        return false;
    if (lookup.choices)
        return lookup.choices == answer.classes;
    const bool countsItems = lookup.ids == countingUp(std::ssize(lookup.ids));
    return !countsItems && std::ranges::all_of(lookup.ids, [&](Index id) { return answer.ids.contains(id); });
}

Finding namesAreOneOff(const NameFacts& lookup, const Answer& answer, Index neededOffset) {
    const Index change = neededOffset - lookup.offset;
    return {.id = FindingId::NamesCount,
            .basis = FindingBasis::Fact,
            .title = "the class names are off by one",
            .evidence = {neededOffset > 0
                             ? "the {names} start with a background, which is not among the model's {classes} classes."
                             : "there are {names} for {classes} classes, and the line shifts the class id.",
                         {Fact::count("names", lookup.names, "name"), Fact::count("classes", answer.classes)}},
            .fix = {fmt::format("{} {} {} the index.", change > 0 ? "Add" : "Subtract", std::abs(change),
                                change > 0 ? "to" : "from")}};
}

std::optional<Finding> checkLookup(const NameFacts& lookup, const Answer& answer) {
    const Index surplus = lookup.names - answer.classes;
    // A list may have a background that the model lacks, or lack the model's, as long as the index allows for it.
    if (surplus == lookup.offset || !looksUpClasses(lookup, answer))
        return std::nullopt;
    if (surplus == 0 || (surplus == 1 && lookup.startsWithBackground))
        return namesAreOneOff(lookup, answer, surplus);
    const bool hasOneSpareName = surplus == 1 && lookup.offset == 0;
    return hasOneSpareName ? std::nullopt : std::optional(otherNumberOfNames(lookup.names, answer.classes));
}

std::vector<Finding> findShiftedNames(const Trace& trace) {
    std::vector<Finding> findings;
    for (const Step& step : trace.steps) {
        const std::optional<Answer> answer =
            step.lookup && step.from ? answerIn(trace.steps[*step.from]) : std::nullopt;
        if (std::optional<Finding> finding = answer ? checkLookup(step.lookup.value(), *answer) : std::nullopt) {
            finding->step = step.number;
            finding->fix.pipeline = {};
            findings.push_back(std::move(*finding));
        }
    }
    return firstAtEachLine(trace, findings);
}

} // namespace

const StepChecks stepChecks::kNamesCount{.run = findShiftedNames};

} // namespace ti
