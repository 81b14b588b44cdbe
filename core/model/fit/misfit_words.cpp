#include "core/model/fit/misfit_words.hpp"

#include "core/base/text.hpp"
#include "core/meaning/recipes/recipe_words.hpp"
#include "core/rules/keys/family_rule.hpp"

namespace ti {
namespace {

bool isCentredAndSmall(Family family) {
    return family == Family::Standardized || family == Family::Symmetric;
}

MisfitWords valuesWords(const Inspection& inspection, const Model& model, bool sure) {
    const auto& fit = inspection.recipe();
    const bool isListed = fit && fit->hypothesis.isHealthy() && !fit->recipe().isCustom();
    const Family own = isListed ? familyOf(fit->recipe().scaling) : Family::Unknown;
    const Family wanted = model.values.family;
    const std::string_view is = sure ? "is" : "may be";
    std::string title = fmt::format("the values {} scaled for another model", sure ? "are" : "may be");
    if (own == Family::Unit && isCentredAndSmall(wanted))
        title = fmt::format("Normalize {} missing", is);
    else if (own == Family::Pixels && isCentredAndSmall(wanted))
        title = fmt::format("the division by 255 and Normalize {} missing", sure ? "are" : "may be");
    else if (own == Family::Pixels && wanted == Family::Unit)
        title = fmt::format("the division by 255 {} missing", is);
    else if (own == Family::Pixels && wanted == Family::Centred)
        title = fmt::format("the subtraction of the mean {} missing", is);
    else if (own == Family::Unit && (wanted == Family::Pixels || wanted == Family::Centred))
        title = fmt::format("the division by 255 {} one step too many", is);
    else if (isCentredAndSmall(own) && (wanted == Family::Unit || wanted == Family::Pixels))
        title = fmt::format("Normalize {} one step too many", is);
    else if (own == wanted)
        title = fmt::format("the constants {} another model's", sure ? "are" : "may be");

    const Moments& all = inspection.statistics.all;
    std::string got = fmt::format("run from {} to {}", numberText(all.min, 3), numberText(all.max, 3));
    if (own == Family::Unit || own == Family::Pixels)
        got = own == Family::Unit ? "run from 0 to 1" : "run from 0 to 255";
    else if (own != Family::Unknown)
        got = fmt::format("{}follow {}", fit->exact ? "" : "likely ", recipePhrase(fit->recipe()));
    const bool modelIsSure = model.values.confidence >= kSureOfModel;
    std::string_view wants = modelIsSure ? "was trained on" : "was likely trained on";
    if (model.values.stated && !modelIsSure)
        wants = "states, though its weights do not confirm it, that it takes";
    if (model.values.normalizes)
        wants =
            modelIsSure ? "normalizes its input itself, and takes" : "likely normalizes its input itself, and takes";
    std::string detail = fmt::format("The values {}, but this model {} {}.", got, wants, wantedPhrase(model.values));
    if (model.hidesForward() && isPlainInput(inspection))
        detail += " If its forward does the scaling, all is well: a file of weights does not show that.";
    return {title, detail};
}

MisfitWords orderWords(const Inspection& inspection, const Model& model, bool sure) {
    const OrderEstimate& own = inspection.meaning.order;
    const bool modelIsSure = model.order.isSure();
    return {fmt::format("the channels {} in the wrong order", sure ? "are" : "may be"),
            fmt::format("{} {}, but this model {}takes {}.",
                        own.basis == Basis::Inferred ? "The colours look like" : "The pixels are", titleOf(own.value),
                        modelIsSure ? "" : "likely ", titleOf(model.order.value))};
}

} // namespace

std::string confidencePercent(double confidence) {
    constexpr double kRounding = 1e-9;
    return fmt::format("{:.0f}%", std::floor(100 * confidence + kRounding));
}

std::string constantsPhrase(const Recipe& recipe) {
    return recipe.isCustom() ? recipe.scaling.description() : recipePhrase(recipe);
}

std::string memberPhrase(const WantedValues& values) {
    const Recipe& recipe = values.recipe;
    if (values.family == Family::Other && !values.stated)
        return "with pixels divided by about " + numberText(averageOf(recipe.scaling.deviation), 2);
    const bool membersDiffer = values.family == Family::Standardized || values.family == Family::Centred;
    const bool isUnusualMember = values.stated && recipe.name != nameOf(values.family);
    if (!membersDiffer && !isUnusualMember)
        return "";
    return (values.stated ? "with " : "most likely with ") + constantsPhrase(recipe);
}

std::string wantedPhrase(const WantedValues& values) {
    if (!values.either.empty())
        return fmt::format("either {} or {}", phraseOf(values.either[0]), phraseOf(values.either[1]));
    const std::string member = memberPhrase(values);
    return fmt::format("{}{}{}", phraseOf(values.family), member.empty() ? "" : ", ", member);
}

MisfitWords misfitWords(const Mismatch& mismatch, const Inspection& inspection, const Model& model, bool sure) {
    if (mismatch.key == nameOf(RuleKey::Recipe))
        return valuesWords(inspection, model, sure);
    if (mismatch.key == nameOf(RuleKey::Order))
        return orderWords(inspection, model, sure);
    return {fmt::format("the {} is not what the model takes", mismatch.key),
            fmt::format("It takes {}, and this is {}.", mismatch.expected, mismatch.got)};
}

} // namespace ti
