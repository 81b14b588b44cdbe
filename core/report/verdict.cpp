#include "core/report/verdict.hpp"

#include "core/base/text.hpp"
#include "core/meaning/sample/list_names.hpp"
#include "core/report/kind_words.hpp"

#include <fmt/core.h>
#include <set>

namespace ti {
namespace {

constexpr const char* kNothingFound = "Nothing found";

std::string_view weightOf(const Finding& finding) {
    if (finding.isFault())
        return "Fault";
    return finding.isRaised() ? "Suspect" : "Note";
}

/// A recipe's id in words. Anything else that a rule has written stays as it is.
std::string recipeInWords(const std::string& id) {
    const Recipe* recipe = findRecipe(id);
    return recipe == nullptr ? id : recipePhrase(*recipe);
}

std::string mismatchTitle(const Mismatch& mismatch) {
    constexpr std::array<std::string_view, 7> kProperties{"dtype", "shape",   "layout", "rank",
                                                          "range", "backend", "device"};
    if (std::ranges::count(kProperties, mismatch.key) > 0)
        return fmt::format("the {} does not match", mismatch.key);
    if (mismatch.key == "order")
        return "the channel order does not match";
    if (mismatch.key == "recipe")
        return "the values are not scaled as expected";
    return fmt::format("the {} rule is not met", mismatch.key);
}

VerdictWords mismatchVerdict(const Inspection& inspection) {
    const Mismatch& worst = *std::ranges::min_element(inspection.mismatches, {}, &Mismatch::excused);
    if (!worst.title.empty())
        return {"Does not fit the model", capitalized(worst.title), worst.detail};
    const auto inWords = [&](const std::string& value) { return worst.key == "recipe" ? recipeInWords(value) : value; };
    std::string detail = fmt::format("Expected {}, but got {}.", inWords(worst.expected), inWords(worst.got));
    if (!worst.note.empty())
        detail += " " + capitalized(worst.note) + ".";
    const std::string title = mismatchTitle(worst);
    return {"Not as expected",
            worst.tensor.empty() ? capitalized(title) : fmt::format("In {}, {}", entryInWords(worst.tensor), title),
            detail};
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
        sentences.push_back(fmt::format("They would also fit {}.", recipeInWords(fit.rival)));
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
    std::string kicker(weightOf(finding));
    if (finding.concernsSomeOf(items))
        kicker += fmt::format("{} {} of {} items", finding.isFault() ? " in" : ":", finding.items.size(), items);
    return {kicker, finding.heading(items), capitalized(finding.evidence.sentence())};
}

namespace {

/// Those of the worst, counting the items of all.
VerdictWords wordsForFaults(const Inspection& inspection) {
    const Finding& worst = inspection.findings.front();
    VerdictWords words = verdictOf(worst, inspection);
    std::set<Index> faulty;
    for (const Finding& finding : inspection.findings)
        if (finding.isFault())
            faulty.insert(finding.items.begin(), finding.items.end());
    if (worst.concernsSomeOf(inspection.view.items()) && faulty.size() > worst.items.size())
        words.kicker = fmt::format("Faults in {} of {} items", faulty.size(), inspection.view.items());
    return words;
}

} // namespace

VerdictWords verdictOf(const Inspection& inspection) {
    if (inspection.hasFault())
        return wordsForFaults(inspection);
    if (!inspection.mismatches.empty())
        return mismatchVerdict(inspection);
    if (inspection.isEmpty())
        return {"Suspect", "The tensor has no elements"};
    if (inspection.outcome() == ReportOutcome::Suspect)
        return verdictOf(inspection.findings.front(), inspection);
    return clearVerdict(inspection);
}

} // namespace ti
