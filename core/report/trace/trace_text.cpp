#include "core/report/trace/trace_text.hpp"

#include "core/base/english.hpp"
#include "core/base/number_text.hpp"
#include "core/base/strings.hpp"
#include "core/report/inspection_text.hpp"

#include <fmt/core.h>

#include <utility>

namespace ti {
namespace {

/// The findings of one step. The source excerpt is printed once, and so is a fix that several findings share.
std::string problemsText(const Trace& trace, Index number) {
    const Step& step = trace.steps[number];
    std::string verdicts;
    std::string fixes;
    for (const Finding& finding : trace.findingsAt(step)) {
        const VerdictWords words = verdictOf(trace, finding);
        verdicts += fmt::format("{}: {}. {} [{}]\n", labelOf(finding), words.title, words.detail, nameOf(finding.id));
        const LineFix fix = fixOf(trace, finding);
        const std::string action = fix.code.empty() ? "next: " + fix.text + "\n" : actionText(fix.text, fix.code);
        fixes += fixes.ends_with(action) ? "" : action;
    }
    return "\n" + verdicts + siteText(step.place()) + "\n" + excerptText(step.place()) + fixes;
}

} // namespace

std::string excerptText(const Site& site) {
    const std::size_t digits = std::to_string(site.excerptLine + std::ssize(site.excerpt)).size();
    std::string text;
    for (Index at = 0; at < std::ssize(site.excerpt); ++at) {
        const Index line = site.excerptLine + at;
        text += fmt::format("  {} {:>{}}  {}", site.covers(line) ? '>' : ' ', line, digits, site.excerpt[at]);
        text.erase(text.find_last_not_of(' ') + 1) += "\n";
    }
    return text;
}

std::string stepsText(const Trace& trace, const std::vector<Index>& steps) {
    std::vector<std::vector<std::string>> rows{{"line", "name", "dtype", "shape", "what it did"}};
    std::optional<Index> previous;
    for (const Index number : steps) {
        const Step& step = trace.steps[number];
        std::string effect = effectText(trace, step);
        if (step.from != std::exchange(previous, number) && step.from && step.isImage())
            effect = fmt::format("from line {}: {}", trace.steps[*step.from].place().line, effect);
        for (const Finding& finding : trace.findingsAt(step))
            effect += fmt::format("  <- {}: {}", labelOf(finding), shortTitleOf(finding.id));
        const bool hasValues = step.content != StepContent::Nothing && step.role != StepRole::Use;
        rows.push_back({fmt::format("{}:{}", textOf(pathOf(step.place().file).filename()), step.place().line),
                        step.name, hasValues ? std::string(nameOf(step.dtype)) : "",
                        hasValues ? shapeText(step.shape) : "", effect});
    }
    return alignedRows(rows);
}

std::string traceText(const Trace& trace) {
    std::string text = fmt::format("[trace] {}: {}\n", trace.recording.name, counted(std::ssize(trace.steps), "step"));
    const std::vector<Index> passes = distinctPasses(trace);
    for (const Index pass : passes)
        text += (trace.passes > 1 ? fmt::format("\npass {} of {}:\n", pass + 1, trace.passes) : "") +
                stepsText(trace, trace.stepsOf(pass));
    if (std::ssize(passes) < trace.passes)
        text += "\nThe other passes show nothing new.\n";

    for (const Index number : distinctProblemSteps(trace))
        text += problemsText(trace, number);
    if (const VerdictWords words = verdictOf(trace); !trace.firstProblem())
        text += "\n" + words.sentences() + "\n";
    for (const CheckLine& line : checklistOf(trace))
        text += "note: " + line.text + "\n";
    return text;
}

} // namespace ti
