#include "core/report/trace/trace_verdict.hpp"

#include "core/base/english.hpp"
#include "core/base/number_text.hpp"
#include "core/base/strings.hpp"
#include "core/model/fit/model_words.hpp"
#include "core/rules/rule_kind.hpp"

#include <fmt/core.h>
#include <set>

namespace ti {
namespace {

std::string endText(const Trace& trace, Index number) {
    const Step& end = trace.steps[number];
    std::vector<std::string> facts{fmt::format("{} {}", nameOf(end.dtype), shapeText(end.shape))};
    if (end.provenance.order != ChannelOrder::Unknown)
        facts.push_back(fmt::format("in {} order", titleOf(end.provenance.order)));
    if (end.provenance.scaling && isFloat(end.dtype)) {
        const Recipe recipe = recipeWith(*end.provenance.scaling);
        facts.push_back(recipe.isPixels() ? "with plain pixels" : "with " + constantsPhrase(recipe));
    }
    const bool isLast = std::ranges::count(trace.endsFrom(number), number) > 0;
    return isLast ? fmt::format("The image ends as {}.", joined(facts))
                  : fmt::format("After {}, the image is {}.", subjectOf(trace, end), joined(facts));
}

/// Nothing unless something was checked and passed, on an input that has no finding.
std::optional<CheckLine> modelLine(const Trace& trace, const Step& step) {
    const TracedModel& model = *trace.modelOf(step);
    const auto concernsInput = [&](const Finding& finding) { return trace.leadsTo(finding.step.value(), step.number); };
    if (!model.expects || std::ranges::any_of(trace.findings, concernsInput))
        return std::nullopt;
    std::vector<std::string> passed;
    bool isSure = true;
    if (step.judged->coverage.hasPassed(Check::Recipe, EvidenceSource::Model)) {
        passed.emplace_back("scaling");
        isSure = model.expects->values.confidence >= kSureOfModel;
    }
    if (step.judged->coverage.hasPassed(Check::Order, EvidenceSource::Model)) {
        passed.emplace_back("channel order");
        isSure = isSure && model.expects->order.isSure();
    }
    if (passed.empty())
        return std::nullopt;
    return CheckLine{CheckStatus::Passed, fmt::format("{}{} gets the {} that it {}expects.", model.name,
                                                      model.isBeingTrained ? " (in training)" : "", listed(passed),
                                                      isSure ? "" : "likely ")};
}

/// A tick for each kind of target that has moved with its image in all the samples that could be checked.
std::vector<CheckLine> targetLines(const Trace& trace) {
    std::map<std::string_view, Index> inStep;
    std::set<std::string_view> wrong;
    std::map<std::string_view, Index> seen;
    for (const TracedSample& sample : trace.samples) {
        for (const TargetFit& fit : sample.targets) {
            const std::string_view noun = nounOfTarget(trace.steps[fit.target]);
            ++seen[noun];
            if (fit.isWrong())
                wrong.insert(noun);
            else if (fit.result == TargetFit::Result::InStep)
                ++inStep[noun];
        }
    }
    const auto isOfTargets = [](const Finding& finding) { return finding.kind().topic == Topic::Targets; };
    std::vector<CheckLine> lines;
    for (const auto& [noun, samples] : inStep) {
        const std::string rest =
            seen[noun] > samples ? fmt::format(" Another {} could not be checked.", seen[noun] - samples) : "";
        if (!wrong.contains(noun) && std::ranges::none_of(trace.findings, isOfTargets))
            lines.push_back({CheckStatus::Passed, fmt::format("The {} moved with the image in {}.{}", noun,
                                                              counted(samples, "sample"), rest)});
    }
    return lines;
}

std::optional<CheckLine> trainingLine(const Trace& trace) {
    const auto step =
        std::ranges::find_if(trace.steps, [](const Step& one) { return one.optimizer && one.optimizer->changed > 0; });
    if (step == trace.steps.end())
        return std::nullopt;
    return CheckLine{CheckStatus::Passed, step->name + " changes the weights."};
}

std::optional<CheckLine> drawingLine(const Trace& trace) {
    Index inPlace = 0;
    for (const DrawnBoxes& drawn : trace.drawings)
        inPlace += drawn.inPlace;
    if (inPlace == 0 || trace.find(FindingId::BoxesNotRestored) != nullptr)
        return std::nullopt;
    return CheckLine{CheckStatus::Passed,
                     fmt::format("{} where the model detected {}.",
                                 inPlace == 1 ? "1 box is drawn" : fmt::format("{} boxes are drawn", inPlace),
                                 inPlace == 1 ? "it" : "them")};
}

/// The images that were judged: those that a model was given if there are any, and else those that were read or made.
Index imagesChecked(const Trace& trace, bool reachModel) {
    std::map<Index, Index> itemsOfPass;
    for (const Step& step : trace.steps) {
        if (reachModel ? step.feedsImage() : step.showsImage())
            itemsOfPass.try_emplace(step.pass, step.judged->view.items());
    }
    Index images = 0;
    for (const auto& [pass, items] : itemsOfPass)
        images += items;
    return images;
}

std::string clearTitle(const Trace& trace, const Step& end) {
    const bool reachModel = std::ranges::any_of(trace.steps, &Step::feedsImage);
    const Index images = imagesChecked(trace, reachModel);
    if (!trace.findings.empty())
        return fmt::format("Nothing is wrong with the pixels of {} apart from what is ignored",
                           counted(images, "image"));
    if (end.judged && !end.showsImage())
        return fmt::format("The pixels of {} were checked, but {} is blank", counted(images, "image"),
                           end.model ? "the model's input" : "the result");
    if (trace.recording.ending)
        return fmt::format("The pixels of {} are intact up to the error", counted(images, "image"));
    // Unless the image was seen being read, nothing is known of what was done to it before its first step.
    const Step& first = trace.steps[trace.pathTo(end.number).front()];
    const std::string since = first.role == StepRole::Reader ? "" : fmt::format(" from {} on", subjectOf(trace, first));
    const std::string_view claim = since.empty() && reachModel ? "reach the model intact" : "stay intact";
    return fmt::format("The pixels of {} {}{}", counted(images, "image"), claim, since);
}

std::string endingText(const RunError& ending) {
    const std::string place = ending.line > 0 ? fmt::format(" at line {} of {}", ending.line, ending.file) : "";
    return fmt::format("The run ended{} with {}", place, ending.error);
}

} // namespace

VerdictWords verdictOf(const Trace& trace) {
    if (const Finding* first = trace.leading())
        return verdictOf(trace, *first);
    const std::optional<Index> end = trace.mainEnd();
    if (!end && trace.recording.ending)
        return {"The run failed", "The error came before any image"};
    if (!end)
        return {"Nothing recorded", "No line made or changed an image",
                "Images are NumPy, torch and JAX arrays and Pillow images of at least 16 by 16, in your own files."};
    if (trace.outcome() == Outcome::Unknown)
        return {"Nothing checked", "Every recorded image is blank, or was too large to keep"};
    return {trace.recording.ending ? "The run failed" : "Nothing found", clearTitle(trace, trace.steps[*end]),
            trace.steps[*end].judged ? endText(trace, *end) : ""};
}

std::vector<CheckLine> checklistOf(const Trace& trace) {
    std::vector<CheckLine> lines;
    const auto add = [&](const CheckLine& line) {
        if (std::ranges::count(lines, line.text, &CheckLine::text) == 0)
            lines.push_back(line);
    };
    if (trace.recording.ending)
        add({CheckStatus::Failed, endingText(*trace.recording.ending)});
    for (const Step& step : trace.steps)
        if (const auto line = step.feedsImage() ? modelLine(trace, step) : std::nullopt)
            add(*line);
    for (const CheckLine& line : targetLines(trace))
        add(line);
    for (const std::optional<CheckLine>& line : {trainingLine(trace), drawingLine(trace)})
        if (line)
            add(*line);
    for (const Finding& finding : trace.findings)
        if (finding.ignored)
            add({.text = "Ignored: " + verdictOf(trace, finding).title + "."});
    for (const TracedModel& model : trace.recording.models)
        if (model.lacksEval() && trace.find(FindingId::TrainMode) == nullptr)
            add({CheckStatus::Skipped,
                 model.name + " ran in training mode with gradients off. If it is to predict, call eval() first."});
    if (const std::optional<Index> end = trace.mainEnd()) {
        const Step& last = trace.steps[*end];
        if (last.provenance.order == ChannelOrder::Bgr && isModelInput(last) && trace.recording.models.empty() &&
            !trace.firstProblem())
            add({CheckStatus::Skipped, "The image ends as BGR, and most models want RGB."});
        for (const CheckRecord& record : trace.coverage.unchecked())
            add({CheckStatus::Skipped,
                 fmt::format("Not checked: {} ({}).", descriptionOf(record.check), record.reason)});
    }
    for (const std::string& note : trace.recording.notes)
        add({CheckStatus::Skipped, note});
    return lines;
}

std::vector<Index> distinctPasses(const Trace& trace) {
    std::vector<Index> passes = countingUp(trace.passes);
    if (const std::optional<Index> main = trace.mainStep())
        std::ranges::stable_partition(passes, [&](Index pass) { return pass == trace.steps[*main].pass; });
    std::set<std::tuple<std::string, Index, std::string, std::optional<Severity>>> shown;
    std::erase_if(passes, [&](Index pass) {
        const std::size_t before = shown.size();
        const std::vector<Index> steps = trace.stepsOf(pass);
        if (before > 0 && steps.size() == 1 && trace.findingsAt(trace.steps[steps[0]]).empty())
            return true;
        for (const Index number : steps) {
            const Step& step = trace.steps[number];
            // Which augmentations run is random, so a different one does not make the pass worth showing.
            const Site& site = step.isAugmentation ? step.site : step.place();
            const std::string name = step.isAugmentation ? "" : step.name.substr(0, step.name.find('['));
            const std::vector<Finding> findings = trace.findingsAt(step);
            shown.emplace(site.file, site.line, name,
                          findings.empty() ? std::nullopt : std::optional(findings.front().severity()));
        }
        return shown.size() == before;
    });
    return passes;
}

std::vector<Index> distinctProblemSteps(const Trace& trace) {
    std::vector<Index> blamed = countingUp(std::ssize(trace.steps));
    std::ranges::stable_partition(blamed, [first = trace.firstProblem()](Index number) { return number == first; });
    std::set<std::tuple<std::string, Index, FindingId>> reported;
    std::erase_if(blamed, [&](Index number) {
        const Step& step = trace.steps[number];
        const std::vector<Finding> findings = trace.findingsAt(step);
        return findings.empty() || !reported.emplace(step.place().file, step.place().line, findings[0].id).second;
    });
    return blamed;
}

} // namespace ti
