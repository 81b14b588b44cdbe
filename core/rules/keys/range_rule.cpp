#include "core/diagnose/advice/plan.hpp"
#include "core/meaning/recipes/recipe_words.hpp"
#include "core/rules/checked_tensor.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

/// The standardizing recipe that the values follow, whatever range they fall into; null if there is none.
const Recipe* standardizingRecipeOf(const Inspection& inspection) {
    const auto& fit = inspection.recipe();
    return fit && fit->hypothesis.isHealthy() && fit->recipe().standardizes() ? &fit->recipe() : nullptr;
}

class RangeRule : public Rule {
public:
    explicit RangeRule(Range range) : Rule(RuleKey::Range), m_range(range) {}

    [[nodiscard]] std::string text() const override { return std::string(nameOf(m_range)); }

    void check(CheckedTensor& subject) const override {
        if (!subject.hasTrustedValues() || !subject.trusts(Aspect::Recipe))
            return subject.skip(text(), subject.whyValuesAreInDoubt());
        const Range range = rangeOf(subject.tensor().dtype(), subject.statistics().all);
        if (range != m_range && !subject.trusts(Aspect::DType))
            return subject.skip(text(), subject.whyValuesAreInDoubt());
        Mismatch mismatch{.expected = text(), .got = std::string(nameOf(range))};
        const bool missesStandardized = range != m_range && m_range == Range::Standardized;
        if (const Recipe* recipe = missesStandardized ? standardizingRecipeOf(subject.inspection()) : nullptr) {
            mismatch.note = fmt::format("the values do follow {}; the image's own brightness or contrast "
                                        "puts them outside the coarse range rule",
                                        recipePhrase(*recipe));
            mismatch.excused = true;
        }
        subject.judge(range == m_range, mismatch);
    }

    [[nodiscard]] std::optional<Action> fix(const Inspection& inspection, const Mismatch& mismatch) const override {
        if (const Recipe* recipe = mismatch.excused ? standardizingRecipeOf(inspection) : nullptr)
            return Action::keeping(inspection.tensor,
                                   fmt::format("Expect the recipe instead of the range: recipe={}.", recipe->name));
        Plan plan(inspection);
        switch (m_range) {
        case Range::Raw:
            plan.toLevels();
            plan.toDType(DType::UInt8);
            break;
        case Range::Normalized: plan.restandardize(recipeNamed("unit"), "divide by 255"); break;
        case Range::Standardized:
            plan.restandardize(recipeNamed("imagenet"), "standardize with ImageNet's mean and std (or your dataset's)");
            break;
        case Range::Unusual: break;
        }
        return plan.actionToMatch(mismatch);
    }

private:
    Range m_range;
};

RulePtr rangeFromText(std::string_view text) {
    return std::make_shared<RangeRule>(parseRange(text));
}

} // namespace

const RuleMethods rules::kRange{
    .hint = "raw, normalized or standardized",
    .schema = R"({"type": "string", "examples": ["raw", "normalized", "standardized", "unusual"]})",
    .fromText = rangeFromText};

} // namespace ti
