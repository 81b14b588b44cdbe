#include "core/report/trace/step_words.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

/// Accepts names like `image`, `self.image` and `sample['image']`. No other text from a trace goes into code.
bool isPlainVariable(std::string_view name) {
    const auto isAllowed = [](char letter) { return isNameLetter(letter) || std::strchr(".[]'", letter) != nullptr; };
    return !name.empty() && isNameLetter(name.front()) && std::ranges::all_of(name, isAllowed) &&
           !name.starts_with("return");
}

/// Renames `x` in the code: to `input` until its first assignment, and to `output` from then on.
std::string withNames(std::string_view code, const std::string& input, const std::string& output) {
    std::string named;
    bool isAssigned = false;
    bool assignsInThisLine = false;
    for (std::size_t at = 0; at < code.size(); ++at) {
        const bool startsLine = at == 0 || code[at - 1] == '\n';
        isAssigned = isAssigned || (startsLine && assignsInThisLine);
        const bool startsName = at == 0 || (!isNameLetter(code[at - 1]) && code[at - 1] != '.');
        const bool endsName = at + 1 == code.size() || !isNameLetter(code[at + 1]);
        const bool isX = code[at] == 'x' && startsName && endsName;
        const bool isTarget = isX && startsLine && code.substr(at).starts_with("x = ");
        assignsInThisLine = assignsInThisLine || isTarget;
        if (isX)
            named += isTarget || isAssigned ? output : input;
        else
            named += code[at];
    }
    return named;
}

/// The variable that the code reads, and the one that it assigns. Empty if the line has none.
std::pair<std::string, std::string> variablesFor(const Finding& finding, const Trace& trace, const Step& step) {
    const FixPlace place = finding.place;
    std::string input = step.inputVariable;
    if (step.role == StepRole::Model && step.change) {
        // Code for the values counts axes from the end, and so suits the image before it is batched too.
        const Step& before = trace.steps[step.before.value()];
        const bool isOnlyBatched = step.change->chain.causes == CauseSet{CauseId::Layout} &&
                                   before.inspection->axes().order() == step.inspection->axes().order() &&
                                   step.judged->find(FindingId::ModelForm) == nullptr;
        const bool suitsIt = (isOnlyBatched || step.change->verdict == CompareVerdict::Identical) &&
                             before.inspection->tensor.backend == step.inspection->tensor.backend;
        input = suitsIt ? input : "";
    }
    if (place == FixPlace::Before)
        return {input, input};
    return {place == FixPlace::After ? step.variable : input, step.variable};
}

std::string codeOfFix(const Trace& trace, const Step& step, const Finding& finding) {
    const bool readsInput = finding.place != FixPlace::After && step.before && !step.isFed();
    const Step& read = readsInput ? trace.steps[*step.before] : step;
    return (read.isPillow ? "x = np.asarray(x)\n" : "") +
           finding.fix.pipeline.code(dialectOf(read.inspection->tensor.backend));
}

} // namespace

LineFix fixOf(const Trace& trace, const Finding& finding) {
    const Step& step = trace.steps[finding.step.value()];
    const std::string& text = finding.fix.text;
    const Index line = step.site.line;
    if (finding.place == FixPlace::Delete && step.role == StepRole::Transform)
        return {fmt::format("{} Take this {} out.", text, step.name)};
    if (finding.place == FixPlace::Delete && step.variable == step.inputVariable && !step.variable.empty())
        return {fmt::format("{} Delete line {}.", text, line)};
    // There is no line between two members of a Compose.
    const bool hasLine = step.role == StepRole::Line || step.role == StepRole::Model;
    if (finding.place == FixPlace::None || finding.place == FixPlace::Delete || !hasLine ||
        !finding.fix.pipeline.changesAnything())
        return {text};
    const std::string code = codeOfFix(trace, step, finding);
    const auto [input, output] = variablesFor(finding, trace, step);
    const bool hasNames = isPlainVariable(input) && isPlainVariable(output);
    std::string where = fmt::format("Add this {} line {}", finding.place == FixPlace::After ? "after" : "before", line);
    if (finding.place == FixPlace::Instead)
        where = fmt::format("Write this for line {}", line);
    return {fmt::format("{} {}{}:", text, where, hasNames ? "" : ", with the image as x"),
            hasNames ? withNames(code, input, output) : code};
}

} // namespace ti
