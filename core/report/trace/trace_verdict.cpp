#include "core/report/trace/trace_verdict.hpp"

#include "core/base/text.hpp"
#include "core/model/fit/misfit_words.hpp"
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

/// Nothing where it would only praise an input that has a problem.
std::optional<CheckLine> modelLine(const Trace& trace, Index number) {
    const Step& step = trace.steps[number];
    const FedModel& model = *trace.modelOf(step);
    const std::string name = model.isLearning ? model.name + " (in training)" : model.name;
    if (!model.expects)
        return CheckLine{Outcome::Unchecked,
                         fmt::format("Not checked: what {} expects, since {}.", name, model.problem)};
    if (trace.hasProblemUpTo(number, [](const Problem&) { return true; }))
        return std::nullopt;
    std::vector<std::string> held;
    std::vector<std::string> open;
    const auto fits = [&](RuleKey key) { return std::ranges::count(step.judged->fitsModelIn, nameOf(key)) > 0; };
    (fits(RuleKey::Recipe) ? held : open).emplace_back("scaling");
    if (step.judged->meaning.hasColours)
        (fits(RuleKey::Order) ? held : open).emplace_back("channel order");
    if (held.empty())
        return CheckLine{Outcome::Unchecked, fmt::format("Not checked: the {} that {} expects.", listed(open), name)};
    const bool isSure = (!fits(RuleKey::Recipe) || model.expects->values.confidence >= kSureOfModel) &&
                        (!fits(RuleKey::Order) || model.expects->order.isSure());
    return CheckLine{Outcome::Pass,
                     fmt::format("{} gets the {} that it {}expects.{}", name, listed(held), isSure ? "" : "likely ",
                                 open.empty() ? "" : " Not checked: the " + listed(open) + ".")};
}

std::string endingText(const Ending& ending) {
    const std::string place = ending.line > 0 ? fmt::format(" at line {} of {}", ending.line, ending.file) : "";
    return fmt::format("The run ended{} with {}", place, ending.error);
}

} // namespace

VerdictWords verdictOf(const Trace& trace) {
    if (const std::optional<Index> first = trace.firstProblem())
        return verdictOf(trace, *first);
    const std::optional<Index> end = trace.mainEnd();
    const std::string endsAs = end && trace.steps[*end].judged ? endText(trace, *end) : "";
    if (trace.recording.ending)
        return {"The run failed", end ? "No step goes wrong before the error" : "The error came before any image",
                endsAs};
    if (!end)
        return {"Nothing recorded", "No line made or changed an image",
                "Images are NumPy, torch and JAX arrays and Pillow images of at least 16 by 16, in your own files."};
    return {"Nothing found", "No step goes wrong", endsAs};
}

std::vector<CheckLine> checklistOf(const Trace& trace) {
    std::vector<CheckLine> lines;
    const auto add = [&](const CheckLine& line) {
        if (std::ranges::count(lines, line.text, &CheckLine::text) == 0)
            lines.push_back(line);
    };
    if (trace.recording.ending)
        add({Outcome::Fail, endingText(*trace.recording.ending)});
    for (Index number = 0; number < std::ssize(trace.steps); ++number)
        if (const auto line = trace.steps[number].feedsImage() ? modelLine(trace, number) : std::nullopt)
            add(*line);
    for (const FedModel& model : trace.recording.models)
        if (model.lacksEval())
            add({Outcome::Unchecked,
                 model.name + " ran in training mode with gradients off. If it is to predict, call eval() first."});
    if (const std::optional<Index> end = trace.mainEnd(); end && trace.recording.models.empty()) {
        const Step& last = trace.steps[*end];
        const bool endsAsBgr =
            last.provenance.order == ChannelOrder::Bgr && isModelInput(last) && !trace.firstProblem();
        add({Outcome::Unchecked,
             fmt::format(
                 "Not checked: what your model expects, since no torch module or ONNX Runtime session was fed.{}",
                 endsAsBgr ? " Most want RGB." : "")});
    }
    for (const std::string& note : trace.recording.notes)
        add({Outcome::Unchecked, note});
    return lines;
}

std::vector<Index> tellingPasses(const Trace& trace) {
    std::vector<Index> passes = countingUp(trace.passes);
    if (const std::optional<Index> main = trace.mainStep())
        std::ranges::stable_partition(passes, [&](Index pass) { return pass == trace.steps[*main].pass; });
    std::set<std::tuple<std::string, Index, std::string, ReportOutcome>> shown;
    std::erase_if(passes, [&](Index pass) {
        const std::size_t before = shown.size();
        const std::vector<Index> steps = trace.stepsOf(pass);
        if (before > 0 && steps.size() == 1 && trace.steps[steps[0]].problems.empty())
            return true;
        for (const Index number : steps) {
            const Step& step = trace.steps[number];
            // Which augmentations are drawn is chance, and says nothing new.
            const Site& site = step.isAugmentation ? step.site : step.place();
            const std::string name = step.isAugmentation ? "" : step.name.substr(0, step.name.find('['));
            shown.emplace(site.file, site.line, name, step.outcome());
        }
        return shown.size() == before;
    });
    return passes;
}

std::vector<Index> tellingProblems(const Trace& trace) {
    std::vector<Index> blamed = countingUp(std::ssize(trace.steps));
    std::ranges::stable_partition(blamed, [first = trace.firstProblem()](Index number) { return number == first; });
    std::set<std::tuple<std::string, Index, FindingId>> told;
    std::erase_if(blamed, [&](Index number) {
        const Step& step = trace.steps[number];
        return step.problems.empty() || !told.emplace(step.place().file, step.place().line, step.problems[0].id).second;
    });
    return blamed;
}

} // namespace ti
