#include "core/report/trace/step_words.hpp"

#include "core/base/english.hpp"
#include "core/base/strings.hpp"
#include "core/report/comparison_summary.hpp"
#include "core/report/trace/step_effects.hpp"

#include <fmt/format.h>

namespace ti {
namespace {

/// Readers, transforms and batches have names of their own, whereas a plain line is named after its variable.
bool isNamedStep(const Step& step) {
    return step.role == StepRole::Transform || step.role == StepRole::Batch || step.role == StepRole::Reader ||
           step.role == StepRole::Loss || step.role == StepRole::Optimizer || step.role == StepRole::Writer ||
           (step.role == StepRole::Line && step.name != step.variable);
}

std::string headingOf(const Trace& trace, const Step& step, const std::string& clause) {
    const std::string subject = subjectOf(trace, step);
    return (isNamedStep(step) ? subject : capitalized(subject)) + ": " + clause;
}

std::string placeInPass(const Trace& trace, Index number) {
    const std::vector<Index> steps = trace.stepsOf(trace.steps[number].pass);
    return fmt::format("step {} of {}", std::ranges::find(steps, number) - steps.begin() + 1, steps.size());
}

std::string gapText(const Step& step) {
    return step.before != step.from && step.change
               ? " The steps just before it were too large to keep, so one of those may have done this."
               : "";
}

} // namespace

std::string effectText(const Trace& trace, const Step& step) {
    std::vector<std::string> words;
    for (const Effect& effect : effectsOf(trace, step))
        words.push_back(effect.words);
    return joined(words);
}

std::string captionOf(const Trace& trace, const Step& step) {
    if (step.isFed())
        return step.role == StepRole::Model ? "to " + step.name : step.name;
    if (isNamedStep(step))
        return step.name;
    const std::vector<Finding> findings = trace.findingsAt(step);
    return findings.empty() ? effectsOf(trace, step).front().brief : shortTitleOf(findings.front().id);
}

std::string formText(const Step& step) {
    if (step.optimizer)
        return step.optimizer->changed > 0 ? "weights changed" : "no change";
    if (step.drawing)
        return step.drawing->boxes.size() == 1 ? "1 box" : fmt::format("{} boxes", step.drawing->boxes.size());
    if (step.lookup)
        return counted(step.lookup->names, "name");
    if (step.content == StepContent::Nothing || (!step.values && step.shape.empty()))
        return "";
    const std::string order = step.provenance.order == ChannelOrder::Bgr ? " BGR" : "";
    return fmt::format("{} {}{}", shortNameOf(step.dtype), fmt::join(step.shape, "×"), order);
}

std::string subjectOf(const Trace& trace, const Step& step) {
    const Site& place = step.place();
    const bool hasOneFile =
        std::ranges::all_of(trace.steps, [&](const Step& other) { return other.place().file == place.file; });
    const std::string line = hasOneFile
                                 ? fmt::format("line {}", place.line)
                                 : fmt::format("line {} of {}", place.line, textOf(pathOf(place.file).filename()));
    return isNamedStep(step) ? fmt::format("{} at {}", step.name, line) : line;
}

std::string briefSubjectOf(const Step& step) {
    return isNamedStep(step) ? step.name : fmt::format("line {}", step.site.line);
}

std::string passTitle(const Trace& trace, Index pass) {
    const std::vector<Index> steps = trace.stepsOf(pass);
    // The findings are sorted, so the first in this pass is its worst.
    const auto worst = std::ranges::find_if(trace.findings, [&](const Finding& finding) {
        return finding.isRaised() && trace.steps[finding.step.value()].pass == pass;
    });
    const std::string mark = worst == trace.findings.end() ? "" : fmt::format(", {}", labelOf(*worst));
    return fmt::format("Pass {}: {} from line {}{}", pass + 1, counted(std::ssize(steps), "step"),
                       trace.steps[steps.front()].site.line, mark);
}

std::string siteText(const Site& site) {
    return site.function.empty() ? site.file : fmt::format("{}, in {}", site.file, site.function);
}

std::string_view labelOf(const Finding& finding) {
    return finding.isFault() ? "fault" : "suspect";
}

VerdictWords verdictOf(const Trace& trace, const Finding& finding) {
    const Index number = finding.step.value();
    const Step& step = trace.steps[number];
    std::string severity = finding.isFault() ? "Fault at" : "Suspect at";
    if (trace.firstProblem() == number && finding.isFault())
        severity = step.from || step.role != StepRole::Arrival ? "First goes wrong at" : "Already wrong at";
    return {severity + " " + placeInPass(trace, number), headingOf(trace, step, finding.title),
            capitalized(finding.evidence.sentence()) + gapText(step)};
}

VerdictWords verdictOf(const Trace& trace, Index number) {
    const Step& step = trace.steps[number];
    if (const std::vector<Finding> findings = trace.findingsAt(step); !findings.empty())
        return verdictOf(trace, findings.front());
    std::string detail =
        step.isAugmentation && step.isImage() ? "It is an augmentation, so it may change how the image looks." : "";
    if (step.change && !step.isExplained() && !step.isAugmentation)
        detail = "No known cause accounts for all of the change, so look at the two images.";
    return {capitalized(placeInPass(trace, number)), headingOf(trace, step, effectText(trace, step)),
            std::string(trimmed(detail + gapText(step)))};
}

std::vector<std::string> evidenceOf(const Trace& trace, const Step& step) {
    std::vector<std::string> sentences;
    if (step.change)
        sentences.push_back("With the image before as A and after as B: " + summaryText(*step.change));
    for (const Cause& cause : step.causes())
        sentences.push_back(cause.message);
    if (step.provenance.order != ChannelOrder::Unknown)
        sentences.push_back(fmt::format("The channels are {}, as follows from the reader and each step since.",
                                        titleOf(step.provenance.order)));
    if (step.inspection)
        std::ranges::copy(step.inspection->tensor.notes, std::back_inserter(sentences));
    if (const TracedModel* model = trace.modelOf(step); model != nullptr && model->expects)
        for (const std::string& sentence : model->expects->evidence)
            sentences.push_back(model->name + ": " + sentence);
    if (sentences.empty() && !step.isImage())
        sentences.push_back(capitalized(effectText(trace, step)) + ".");
    if (sentences.empty())
        sentences.emplace_back("Nothing was recorded before this step, so it is judged by its own values.");
    return sentences;
}

} // namespace ti
