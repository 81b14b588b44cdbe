#include "core/base/english.hpp"
#include "core/model/fit/model_words.hpp"
#include "core/report/comparison_summary.hpp"
#include "core/report/trace/trace_text.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

std::string_view propertyWords(Divergence::Property property) {
    constexpr std::array<std::string_view, 7> kWords{"channel order", "scaling", "pixels", "size",
                                                     "resize filter", "layout",  "dtype"};
    return kWords[static_cast<std::size_t>(property)];
}

std::vector<std::string> unknownPropertiesOf(const TraceComparison& comparison) {
    std::vector<std::string> words;
    for (const Divergence::Property property : comparison.unknown)
        words.emplace_back(propertyWords(property));
    return words;
}

/// Scaling, order and layout are reported separately, so they are left out if there is any other cause.
std::string endsText(const Comparison& ends) {
    const CauseSet saidElsewhere{CauseId::Scaling, CauseId::ChannelOrder, CauseId::Layout, CauseId::Precision};
    std::vector<std::string> phrases;
    for (const Cause& cause : ends.causes)
        if (!saidElsewhere.contains(cause.id))
            phrases.push_back(cause.phrase);
    return phrases.empty() ? "After their last steps:  " + summaryText(ends)
                           : "In the end B is A " + listed(phrases) + ".";
}

} // namespace

std::string propertyValueText(Divergence::Property property, const Trace& trace, const Step& step) {
    using enum Divergence::Property;
    const Inspection& image = *step.inspection;
    switch (property) {
    case Order: return std::string(titleOf(step.provenance.order));
    case Scaling: return constantsPhrase(recipeWith(scalingShownBy(step).value()));
    case Size: return fmt::format("{} by {}", image.view.width(), image.view.height());
    case Filter: return fmt::format("{} filter", titleOf(filterOf(step).value()));
    case Layout: return image.axes().order() == MemoryOrder::Planar ? "channels first" : "channels last";
    case DType: return std::string(nameOf(step.dtype));
    case Pixels: break;
    }
    return effectText(trace, step);
}

VerdictWords verdictOf(const Divergence& divergence, const TracePair& pair) {
    const Step& stepOfA = pair.a.steps[divergence.stepOfA];
    const Step& stepOfB = pair.b.steps[divergence.stepOfB];
    const std::string ofA = propertyValueText(divergence.property, pair.a, stepOfA);
    const std::string ofB = propertyValueText(divergence.property, pair.b, stepOfB);
    const std::string inA = subjectOf(pair.a, stepOfA);
    const std::string inB = subjectOf(pair.b, stepOfB);
    const std::vector<Index>& path = pair.comparison.pathOfB;
    const std::string outcomeLabel =
        fmt::format("They diverge at step {} of B's {}", std::ranges::find(path, divergence.stepOfB) - path.begin() + 1,
                    path.size());
    if (divergence.property != Divergence::Property::Pixels)
        return {outcomeLabel, fmt::format("The {} differs", propertyWords(divergence.property)),
                fmt::format("A has {} from {}, and B has {} from {}.", ofA, inA, ofB, inB)};
    return {outcomeLabel, "The pixels differ",
            fmt::format("In A, {}: {}. In B, {}: {}. {}", inA, ofA, inB, ofB, endsText(*divergence.comparison))};
}

VerdictWords verdictOf(const TracePair& pair) {
    if (!pair.comparison.divergences.empty())
        return verdictOf(pair.comparison.divergences.front(), pair);
    if (pair.outcome() == Outcome::Clear)
        return {"Alike", "Both preprocess the image in the same way",
                "Their results agree to within about one 8-bit level."};
    const std::vector<std::string> unknown = unknownPropertiesOf(pair.comparison);
    if (unknown.empty())
        return {"Nothing found", "They agree in all that could be compared"};
    return {"Not all compared",
            fmt::format("No difference was found, but the {} could not be compared", listed(unknown))};
}

std::vector<CheckLine> checklistOf(const TracePair& pair) {
    std::vector<CheckLine> lines;
    for (const auto& [side, trace] : {std::pair{"A", &pair.a}, {"B", &pair.b}})
        if (trace->firstProblem())
            lines.push_back({CheckStatus::Failed, fmt::format("In {} itself: {}.", side, verdictOf(*trace).title)});
    if (!pair.comparison.comparedPixels)
        lines.push_back({CheckStatus::Skipped,
                         "Not checked: the pixels, and with them the crop. For that, trace both on "
                         "one image, with no augmentation."});
    if (const std::vector<std::string> unknown = unknownPropertiesOf(pair.comparison); !unknown.empty())
        lines.push_back({CheckStatus::Skipped,
                         fmt::format("Not checked: the {}, which one of them does not show.", listed(unknown))});
    return lines;
}

std::string traceComparisonText(const TracePair& pair) {
    std::string text = fmt::format("[trace] A: {}\n{}\n[trace] B: {}\n{}", pair.a.recording.name,
                                   stepsText(pair.a, pair.comparison.pathOfA), pair.b.recording.name,
                                   stepsText(pair.b, pair.comparison.pathOfB));
    for (const Divergence& divergence : pair.comparison.divergences) {
        const VerdictWords words = verdictOf(divergence, pair);
        const bool isFirst = &divergence == pair.comparison.divergences.data();
        text += fmt::format("\n{}: {}. {}\n", isFirst ? "they diverge" : "also", words.title, words.detail);
        for (const Site& site : {pair.a.steps[divergence.stepOfA].place(), pair.b.steps[divergence.stepOfB].place()})
            text += isFirst ? siteText(site) + "\n" + excerptText(site) : "";
    }
    if (const VerdictWords words = verdictOf(pair); pair.comparison.divergences.empty())
        text += "\n" + words.sentences() + "\n";
    for (const CheckLine& line : checklistOf(pair))
        text += "note: " + line.text + "\n";
    return text;
}

} // namespace ti
