#include "core/base/number_text.hpp"
#include "core/meaning/recipes/recipe_words.hpp"
#include "core/model/checks/model_case.hpp"
#include "core/model/fit/model_contract.hpp"
#include "core/model/fit/model_words.hpp"
#include "core/rules/expectations.hpp"
#include "core/rules/keys/family_rule.hpp"

namespace ti {
namespace {

bool isCentredAndSmall(Family family) {
    return family == Family::Standardized || family == Family::Symmetric;
}

/// Unknown unless the values follow a listed recipe that was applied correctly.
Family familyOfValues(const Inspection& inspection) {
    const auto& fit = inspection.recipe();
    const bool isListed = fit && fit->hypothesis.isHealthy() && !fit->recipe().isCustom();
    return isListed ? familyOf(fit->recipe().scaling) : Family::Unknown;
}

std::string scalingMistake(Family own, Family wanted, bool isSure) {
    const std::string_view is = isSure ? "is" : "may be";
    const std::string_view are = isSure ? "are" : "may be";
    if (own == Family::Unit && isCentredAndSmall(wanted))
        return fmt::format("Normalize {} missing", is);
    if (own == Family::Pixels && isCentredAndSmall(wanted))
        return fmt::format("the division by 255 and Normalize {} missing", are);
    if (own == Family::Pixels && wanted == Family::Unit)
        return fmt::format("the division by 255 {} missing", is);
    if (own == Family::Pixels && wanted == Family::Centred)
        return fmt::format("the subtraction of the mean {} missing", is);
    if (own == Family::Unit && (wanted == Family::Pixels || wanted == Family::Centred))
        return fmt::format("the division by 255 {} one step too many", is);
    if (isCentredAndSmall(own) && (wanted == Family::Unit || wanted == Family::Pixels))
        return fmt::format("Normalize {} one step too many", is);
    if (own == wanted)
        return fmt::format("the constants {} another model's", are);
    return fmt::format("the values {} scaled for another model", are);
}

/// To follow "The values".
std::string valuesPhrase(const Inspection& inspection) {
    const Family own = familyOfValues(inspection);
    if (own == Family::Unit)
        return "run from 0 to 1";
    if (own == Family::Pixels)
        return "run from 0 to 255";
    if (const auto& fit = inspection.recipe(); fit && own != Family::Unknown)
        return fmt::format("{}follow {}", fit->exact ? "" : "likely ", recipePhrase(fit->recipe()));
    const Moments& all = inspection.statistics.all;
    return fmt::format("run from {} to {}", numberText(all.min, 3), numberText(all.max, 3));
}

/// To follow "this model".
std::string_view takesPhrase(const WantedValues& values) {
    const bool isSure = values.confidence >= kSureOfModel;
    if (values.normalizes)
        return isSure ? "normalizes its input itself, and takes" : "likely normalizes its input itself, and takes";
    if (values.stated && !isSure)
        return "states, though its weights do not confirm it, that it takes";
    return isSure ? "was trained on" : "was likely trained on";
}

bool mayBeScaledByForward(const ModelCase& subject) {
    return subject.model.hidesForward() && isPlainInput(subject.inspection);
}

/// The confidence in the model, lowered if there is an innocent reason for the tensor not to match it.
double confidenceOfMismatch(const ModelCase& subject) {
    // An image whose contrast was changed has unlisted constants too, and these may look like another family's.
    const auto& fit = subject.inspection.recipe();
    const bool isUnlisted = fit && fit->recipe().isCustom();
    const bool isInDoubt = isUnlisted || mayBeScaledByForward(subject) || !subject.model.values.isKnown();
    return std::min(subject.model.values.confidence, isInDoubt ? kLikelyOfModel : 1);
}

std::optional<Finding> findOtherScaling(ModelCase& subject) {
    const WantedValues& wanted = subject.model.values;
    if (const RulePtr rule = valuesRuleOf(subject.model)) {
        const std::vector<Finding> broken =
            checkRule(rule, subject.inspection, EvidenceSource::Model, subject.coverage);
        return broken.empty() ? std::nullopt : std::optional(broken.front());
    }
    const auto& fit = subject.inspection.recipe();
    if (wanted.either.empty() || !fit || !fit->exact || fit->recipe().isCustom())
        return std::nullopt;
    if (std::ranges::count(wanted.either, familyOf(fit->recipe().scaling)) > 0)
        return std::nullopt;
    return Finding{.fix = Action::advice("Look up which of the two the model takes, or try both.",
                                         "The model does not show which.")};
}

/// The finding that only some items have another recipe, if the rest have the model's; else null.
const Finding* onlySomeItemsDiffer(const Inspection& inspection) {
    const auto& fit = inspection.recipe();
    const std::optional<Recipe>& wanted = inspection.goal.recipe;
    const bool mostItemsFit = fit && wanted && fit->recipe().scaling.distanceTo(wanted->scaling) < kSameConstants;
    return mostItemsFit ? inspection.find(FindingId::MixedRecipes) : nullptr;
}

void checkScaling(ModelCase& subject) {
    const Inspection& inspection = subject.inspection;
    const WantedValues& wanted = subject.model.values;
    const std::optional<Finding> broken = findOtherScaling(subject);
    if (!broken && !wanted.isKnown() && !wanted.isAnyScale)
        return subject.coverage.skip(Check::Model, "the model does not show how its input was scaled");
    subject.coverage.pass(Check::Model, EvidenceSource::Model);
    if (!broken)
        return;

    Finding finding = inferredFrom(*broken, FindingId::ModelScaling, confidenceOfMismatch(subject));
    if (const Finding* mixed = onlySomeItemsDiffer(inspection)) {
        if (!finding.isFault()) // A second suspicion would add nothing.
            return;
        finding.evidence = mixed->evidence;
        finding.fix = mixed->fix;
        finding.items = mixed->items;
        finding.predicate = mixed->predicate;
        finding.title = mixed->title;
        return subject.findings.push_back(std::move(finding));
    }
    if (const Finding* fault = inspection.faultInValues()) { // This is only reported if that fault is ignored.
        finding.title = "the values do not suit the model";
        finding.evidence =
            Evidence::ofText(fmt::format("{}, but this model {} {}.", fault->heading(inspection.view.items()),
                                         takesPhrase(wanted), wantedPhrase(wanted)));
        finding.fix = fault->fix;
        finding.items = fault->items;
        return subject.findings.push_back(std::move(finding));
    }
    std::string detail = fmt::format("The values {}, but this model {} {}.", valuesPhrase(inspection),
                                     takesPhrase(wanted), wantedPhrase(wanted));
    if (mayBeScaledByForward(subject))
        detail += " If its forward does the scaling, all is well: a file of weights does not show that.";
    finding.title = scalingMistake(familyOfValues(inspection), wanted.family, finding.isFault());
    finding.evidence = evidenceOfModel(detail, wanted.confidence);
    subject.findings.push_back(std::move(finding));
}

} // namespace

ModelCheck* const modelChecks::kModelScaling = checkScaling;

} // namespace ti
