#include "core/report/verdict.hpp"

#include "core/base/number_text.hpp"
#include "core/base/strings.hpp"
#include "core/report/kind_words.hpp"

#include <fmt/core.h>
#include <set>

namespace ti {
namespace {

constexpr const char* kNothingFound = "Nothing found";

std::string_view severityLabelOf(const Finding& finding) {
    if (finding.ignored)
        return "Ignored";
    if (finding.isMismatch())
        return finding.source == EvidenceSource::Model ? "Does not fit the model" : "Not as expected";
    if (finding.isFault())
        return "Fault";
    return finding.isRaised() ? "Suspect" : "Note";
}

std::string scalingTitle(const RecipeFit& fit) {
    const Recipe& recipe = fit.recipe();
    const bool settled = isSettled(fit);
    const std::string run = settled ? "Values run" : "Values likely run";
    if (recipe.isPixels())
        return run + " from 0 to 255 (plain pixels)";
    if (recipe.scaling == Scaling::uniform(0, kWhite))
        return run + " from 0 to 1 (divided by 255)";
    if (recipe.scaling == Scaling::uniform(kWhite / 2, kWhite / 2))
        return run + " from -1 to 1";
    return capitalized(fmt::format("{}{} with {}", settled ? "" : "likely ",
                                   recipe.standardizes() ? "standardized" : "scaled", recipePhrase(recipe)));
}

VerdictWords recipeVerdict(const RecipeFit& fit, Index channels) {
    const Recipe& recipe = fit.recipe();
    std::vector<std::string> sentences;
    if (recipe.isCustom())
        sentences.push_back(fmt::format("Measured from the values: {}.", constantsText(fit, channels)));
    else if (recipe.subtractsMean())
        sentences.push_back(capitalized(constantsText(fit, channels)) + ".");
    if (!fit.exact)
        sentences.emplace_back("The values do not all map back to whole 8-bit pixels, so this is not certain.");
    if (!isSettled(fit) && !fit.rival.empty())
        sentences.push_back(fmt::format("They would also fit {}.", recipeIdInWords(fit.rival)));
    return {kNothingFound, scalingTitle(fit), joined(sentences, " ")};
}

/// With nothing wrong, the verdict says what the values are.
VerdictWords clearVerdict(const Inspection& inspection) {
    const ValueDomain& values = inspection.meaning.values;
    const std::optional<VerdictWords> ofKind = kindVerdictOf(inspection);
    if (inspection.meaning.axes.ambiguous && inspection.layout() != Layout::None &&
        !inspection.meaning.isAmong(kTables))
        return {kNothingFound, "The layout is ambiguous",
                fmt::format("It is shown as {}, which is a guess.", nameOf(inspection.layout()))};
    if (ofKind)
        return {kNothingFound, ofKind->title, ofKind->detail};
    if (values.recipe && !inspection.meaning.is(Kind::Other))
        return recipeVerdict(*values.recipe, inspection.view.channels());
    const Moments& all = inspection.statistics.all;
    if (all.isConstant())
        return {kNothingFound, "Every value is " + numberText(all.min, 4)};
    return {kNothingFound, fmt::format("Values run from {} to {}", numberText(all.min, 4), numberText(all.max, 4))};
}

} // namespace

VerdictWords verdictOf(const Finding& finding, const Inspection& inspection) {
    const Index items = inspection.view.items();
    std::string outcomeLabel(severityLabelOf(finding));
    if (finding.concernsSomeOf(items))
        outcomeLabel += fmt::format("{} {} of {} items", finding.isFault() ? " in" : ":", finding.items.size(), items);
    return {outcomeLabel, finding.heading(items), capitalized(finding.evidence.sentence())};
}

VerdictWords verdictOf(const Inspection& inspection) {
    const Finding* worst = inspection.leading();
    if (worst == nullptr) {
        // Describing the values would mislead if a mistake in them is being ignored.
        const auto ignored = std::ranges::find_if(inspection.findings,
                                                  [](const Finding& one) { return one.ignored && !one.isRoutine(); });
        return ignored == inspection.findings.end()
                   ? clearVerdict(inspection)
                   : VerdictWords{"Nothing else found", "Nothing is wrong apart from what is ignored"};
    }
    VerdictWords words = verdictOf(*worst, inspection);
    std::set<Index> faultyItems;
    for (const Finding& finding : inspection.findings)
        if (finding.isFault() && !finding.ignored)
            faultyItems.insert(finding.items.begin(), finding.items.end());
    if (worst->concernsSomeOf(inspection.view.items()) && faultyItems.size() > worst->items.size())
        words.outcomeLabel = fmt::format("Faults in {} of {} items", faultyItems.size(), inspection.view.items());
    return words;
}

} // namespace ti
