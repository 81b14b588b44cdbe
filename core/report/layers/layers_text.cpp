#include "core/report/layers/layers_text.hpp"

#include "core/base/english.hpp"
#include "core/base/number_text.hpp"
#include "core/base/strings.hpp"
#include "core/report/model_text.hpp"

namespace ti {
namespace {

/// TFLite names a tensor by all the operators that were fused into it, the last first.
std::string shortLayerName(const std::string& name) {
    const std::size_t end = name.find(';');
    return end == std::string::npos ? name : name.substr(0, end) + ";...";
}

double sqnrOrWorst(const ComparedLayer& layer) {
    return layer.error ? layer.error->sqnr : -kInfinity;
}

std::string tableOfLayers(const ModelComparison& comparison, const std::vector<Index>& numbers) {
    std::vector<std::vector<std::string>> rows{{"", "in A", "in B", "shape", "SQNR", "cosine", "max error"}};
    for (const Index number : numbers) {
        const ComparedLayer& layer = comparison.layers[number];
        rows.push_back({fmt::format("{} {}", number == comparison.diverging ? ">" : " ", number + 1),
                        layer.nameInA.empty() ? "-" : shortLayerName(layer.nameInA), shortLayerName(layer.nameInB),
                        shapeText(layer.b.shape), sqnrText(layer),
                        layer.error ? fmt::format("{:.4f}", layer.error->cosine) : "-",
                        layer.error ? numberText(layer.error->largest, 3) : "-"});
    }
    return alignedRows(rows);
}

/// The layers that are worth printing, with a heading.
std::string excerptOf(const ModelComparison& comparison) {
    constexpr Index kBefore = 3;
    constexpr Index kShown = 6;
    std::vector<Index> numbers = countingUp(std::ssize(comparison.layers));
    if (const std::optional<Index> diverging = comparison.diverging)
        numbers.erase(numbers.begin(), numbers.begin() + std::max<Index>(*diverging - kBefore, 0));
    else
        std::ranges::stable_sort(numbers, {}, [&](Index number) { return sqnrOrWorst(comparison.layers[number]); });
    numbers.resize(std::min(std::ssize(numbers), kShown));
    return fmt::format("\n{} (of {} in all):\n{}",
                       comparison.diverging ? "the layers around it" : "the layers that differ most",
                       comparison.layers.size(), tableOfLayers(comparison, numbers));
}

} // namespace

VerdictWords verdictOf(const ModelComparison& comparison) {
    const std::string layers = counted(std::ssize(comparison.layers), "matching layer");
    if (comparison.diverging && comparison.explanation) {
        const ComparedLayer& layer = comparison.layers[*comparison.diverging];
        const bool hasOtherName = !layer.nameInA.empty() && layer.nameInA != layer.nameInB;
        return {fmt::format("Diverges at layer {} of {}", *comparison.diverging + 1, comparison.layers.size()),
                comparison.explanation->title,
                comparison.explanation->detail +
                    (hasOtherName ? fmt::format(" In B, it is called {}.", shortLayerName(layer.nameInB)) : "")};
    }
    if (comparison.layers.empty())
        return {"Different", "The two have no layer in common", "They seem to be different networks."};
    if (comparison.verdict == CompareVerdict::Identical)
        return {"Identical", fmt::format("A and B have the same values in {}", layers)};
    const ComparedLayer& worst = comparison.layers[comparison.layerToShow()];
    return {"Close", fmt::format("No layer differs by more than the rounding of {}", comparison.precision.name),
            worst.error && worst.error->largest > 0
                ? fmt::format("Of {}, the worst is {}, with {}.", layers, worst.name(), sqnrText(worst))
                : fmt::format("A and B have the same values in {}.", layers)};
}

NextStep nextStepOf(const ModelComparison& comparison) {
    if (comparison.explanation)
        return {comparison.explanation->action, comparison.explanation->code};
    if (comparison.layers.empty())
        return {"Check that B was made from A, and that both get the same input."};
    const std::optional<AnswerAgreement>& answers = comparison.answers;
    if (answers && answers->same < answers->judged)
        return {"Measure B's accuracy on your own data, since rounding alone changes some of its answers."};
    return {"The models agree, so if their answers differ in use, compare the inputs that they get there."};
}

std::vector<CheckLine> checklistOf(const ModelComparison& comparison) {
    std::vector<CheckLine> lines;
    if (comparison.answers)
        lines.push_back({std::nullopt, fmt::format("The layers were compared on {}.", comparison.inputName)});
    for (const std::string& note : comparison.notes)
        lines.push_back({std::nullopt, note});
    const auto addUnmatched = [&](Index count, std::string_view side, std::string_view other) {
        if (count > 0)
            lines.push_back(
                {CheckStatus::Skipped, fmt::format("Not compared: {} of {} that {} folds away or does not have.",
                                                   counted(count, "layer"), side, other)});
    };
    addUnmatched(comparison.hiddenInA, "A", "B");
    addUnmatched(comparison.hiddenInB, "B", "A");
    if (comparison.answers && comparison.answers->judged == 0)
        lines.push_back(
            {CheckStatus::Skipped,
             "Not compared: the answers, since the outputs are not class scores, a map or known detections."});
    return lines;
}

std::string agreementText(const ModelComparison& comparison) {
    const std::optional<AnswerAgreement>& answers = comparison.answers;
    if (!answers || answers->judged == 0)
        return "";
    return fmt::format("the same for {} of {}", answers->same, counted(answers->judged, "input"));
}

std::string sqnrText(const ComparedLayer& layer) {
    if (!layer.error)
        return layer.nameInA.empty() ? "not in A" : "other size";
    if (!std::isfinite(layer.error->largest))
        return "NaN or Inf";
    if (layer.error->largest == 0)
        return "exact";
    return std::isfinite(layer.error->sqnr) ? fmt::format("{:.1f} dB", layer.error->sqnr) : "A is 0";
}

std::string layerText(const ComparedLayer& layer) {
    std::string text = fmt::format("{} in B{}, {}", shortLayerName(layer.nameInB),
                                   layer.op.empty() ? "" : " (" + layer.op + ")", shapeText(layer.b.shape));
    if (layer.error)
        text +=
            fmt::format(": cosine {:.4f}, largest error {}", layer.error->cosine, numberText(layer.error->largest, 3));
    return text + ".";
}

std::string weightsText(const ComparedLayer& layer) {
    return fmt::format("The filters of {}, the worst first. B's are scaled to A's, since a BatchNorm may be folded in.",
                       shortLayerName(layer.filters.value().first.layer));
}

std::string layersTable(const ModelComparison& comparison) {
    return tableOfLayers(comparison, countingUp(std::ssize(comparison.layers)));
}

std::string modelComparisonText(const ModelComparison& comparison) {
    const std::optional<LayerExplanation>& explanation = comparison.explanation;
    const std::string id = explanation && explanation->cause
                               ? fmt::format(" [{}]", kLayerCauseNames[static_cast<std::size_t>(*explanation->cause)])
                               : "";
    std::string text = fmt::format("{}: {}{}\n  A: {}\n  B: {}\n", nameOf(comparison.verdict),
                                   verdictOf(comparison).sentences(), id, comparison.nameOfA, comparison.nameOfB);
    if (!comparison.layers.empty() && comparison.verdict != CompareVerdict::Identical)
        text += excerptOf(comparison);
    text += "\n";
    if (const std::string agreement = agreementText(comparison); !agreement.empty()) {
        const Predictions& shown = comparison.answers.value().shown;
        text += fmt::format("answers: {}\n", agreement);
        for (const auto& [title, prediction] : PredictionTitles::ofPair().of(shown))
            text += fmt::format("{}: {}\n", title, predictionText(*prediction, shown));
    }
    for (const CheckLine& line : checklistOf(comparison))
        text += fmt::format("note: {}\n", line.text);
    const NextStep next = nextStepOf(comparison);
    return text + fmt::format("\nnext: {}\n{}", next.text, next.code.empty() ? "" : "    " + next.code + "\n");
}

double plottedSqnrOf(const ComparedLayer& layer, const Precision& precision) {
    constexpr double kLowest = -10;
    constexpr double kAboveBest = 25;
    return std::clamp(sqnrOrWorst(layer), kLowest, precision.best + kAboveBest);
}

} // namespace ti
