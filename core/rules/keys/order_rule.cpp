#include "core/base/english.hpp"
#include "core/diagnose/advice/plan.hpp"
#include "core/rules/checked_tensor.hpp"
#include "core/rules/learn/example.hpp"

namespace ti {
namespace {

/// A colour estimate fails this rule only if it is firm, since a check with false alarms gets switched off.
class OrderRule : public PoolingRule {
public:
    explicit OrderRule(ChannelOrder order) : PoolingRule(RuleKey::Order), m_order(order) {}

    [[nodiscard]] std::string text() const override { return std::string(nameOf(m_order)); }

    void extendCheckScope(CheckScope& checkScope) const override { checkScope.order = m_order; }

    void checkList(std::span<CheckedTensor> members) const override {
        CheckedTensor* firstEstimated = nullptr;
        OrderEstimate colours;
        for (CheckedTensor& member : members) {
            if (!member.hasTrustedValues() || !member.trusts(Aspect::Recipe)) {
                member.skip(text(), member.whyValuesAreInDoubt());
            } else if (const OrderEstimate& own = member.inspection().meaning.order; own.basis != Basis::Inferred) {
                judge(member, own);
            } else {
                colours = firstEstimated == nullptr ? own : pooledOrder(colours, own);
                firstEstimated = firstEstimated == nullptr ? &member : firstEstimated;
            }
        }
        if (firstEstimated != nullptr) {
            judge(*firstEstimated, colours);
            firstEstimated->attributeToList();
        }
    }

    [[nodiscard]] std::optional<Action> fix(const Inspection& inspection, const Mismatch& mismatch) const override {
        const auto& fit = inspection.recipe();
        // Constants that are already in the wanted order must stay where they are.
        const bool perChannel = fit && !fit->stored().isUniform() && fit->recipe().order == m_order;
        Plan plan(inspection);
        if (perChannel)
            plan.toLevels();
        plan.swapChannels("swap the first and third channel");
        if (perChannel)
            plan.toRecipe(fit->recipe(), "standardize again");
        return plan.actionToMatch(mismatch);
    }

private:
    void judge(CheckedTensor& subject, const OrderEstimate& order) const {
        const bool known = order.basis != Basis::Inferred;
        if (!known && order.value != m_order && !order.firmlyContradicts(m_order))
            return subject.skip(text(), "the colours are too weak evidence");
        subject.judge(order.value == m_order,
                      {.expected = text(),
                       .got = std::string(nameOf(order.value)),
                       .note = known ? "" : "judged from the colours of " + counted(order.images(), "image")});
    }

    ChannelOrder m_order;
};

RulePtr orderFromText(std::string_view text) {
    return std::make_shared<OrderRule>(parseOrder(text));
}

RulePtr learnOrder(const Example& example) {
    const OrderEstimate& order = example.inspection.meaning.order;
    return order.basis == Basis::Chosen ? std::make_shared<OrderRule>(order.value) : nullptr;
}

} // namespace

const RuleMethods rules::kOrder{.hint = "rgb or bgr",
                                .schema = R"({"type": "string", "examples": ["rgb", "bgr"]})",
                                .fromText = orderFromText,
                                .learn = learnOrder,
                                .diagnoses = true};

} // namespace ti
