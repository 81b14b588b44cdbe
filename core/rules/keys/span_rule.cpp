#include "core/rules/keys/span_rule.hpp"

#include "core/base/error.hpp"
#include "core/base/number_text.hpp"
#include "core/rules/checked_tensor.hpp"
#include "core/rules/keys/recipe_evidence.hpp"

namespace ti {
namespace {

std::string spanText(double least, double most, int digits) {
    return fmt::format("{}{}{}", numberText(least, digits), SpanRule::kBetween, numberText(most, digits));
}

/// Each channel is measured separately, since each has its own mean subtracted.
double widestChannelOf(const Statistics& statistics) {
    double widest = 0;
    for (const Moments& channel : statistics.channels)
        widest = std::max(widest, channel.max - channel.min);
    return widest;
}

} // namespace

SpanRule::SpanRule(double least, double most) : Rule(RuleKey::Recipe), m_least(least), m_most(most) {
    if (!std::isfinite(most - least) || least >= most)
        reject("a recipe's min must be a number below its max");
}

std::string SpanRule::text() const {
    return spanText(m_least, m_most, 9);
}

std::string SpanRule::json() const {
    return fmt::format(R"({{"min":{},"max":{}}})", m_least, m_most);
}

std::optional<Mismatch> SpanRule::findOtherMagnitude(const Inspection& inspection) const {
    // Even a night scene spans more than four of its 255 levels.
    constexpr double kLeastShare = 1.0 / 64;
    constexpr double kMostShare = 16;
    const double share = widestChannelOf(inspection.statistics) / (m_most - m_least);
    const bool isBlank = share == 0; // The rule `varied` reports blank images.
    if (isBlank || (share >= kLeastShare && share <= kMostShare))
        return std::nullopt;
    const Moments& all = inspection.statistics.all;
    const std::string note = share < 1 ? fmt::format("each channel varies {:.0f} times less", 1 / share)
                                       : fmt::format("they vary {:.0f} times more", share);
    return Mismatch{.got = spanText(all.min, all.max, 4),
                    .note = note + "; look for a division by 255 too many or too few"};
}

std::optional<Mismatch> SpanRule::findOtherRecipe(const Inspection& inspection) const {
    const std::optional<Recipe> recipe = sureListedRecipeOf(inspection);
    if (!recipe)
        return std::nullopt;
    // The distance from mid-grey, in 8-bit levels. That allows twice the normal range, which no jitter or noise
    // reaches.
    constexpr double kFarthestLevel = kWhite;
    const auto isOutOfReach = [&](double value) {
        return std::abs(recipe->scaling.level(1, value) - kWhite / 2) > kFarthestLevel;
    };
    if (!isOutOfReach(m_least) && !isOutOfReach(m_most))
        return std::nullopt;
    return Mismatch{.got = recipe->name, .note = "that recipe cannot give such values"};
}

void SpanRule::check(CheckedTensor& subject) const {
    const std::string expected = "values from about " + text();
    if (!subject.hasTrustedValues())
        return subject.skip(expected, subject.whyValuesAreInDoubt());
    const Inspection& inspection = subject.inspection();
    if (inspection.statistics.all.count == 0)
        return subject.skip(expected, "it has no values");
    std::optional<Mismatch> disproof = findFaultInValues(inspection);
    if (!disproof)
        disproof = findOtherMagnitude(inspection);
    if (!disproof)
        disproof = findOtherRecipe(inspection);
    RecipeEvidence{disproof}.recordFor(subject, expected);
}

std::optional<Action> SpanRule::fix(const Inspection& inspection, const Mismatch& /*mismatch*/) const {
    const Finding* fault = inspection.faultInValues();
    return fault != nullptr ? std::optional(fault->fix) : std::nullopt;
}

std::string SpanRule::caveat(const std::string& tensor) const {
    return fmt::format("No known recipe fits '{}', so only the size of its values is checked. To have the constants "
                       "checked too, state the mean and std.",
                       tensor);
}

} // namespace ti
