#include "core/diagnose/advice/plan.hpp"
#include "core/rules/checked_tensor.hpp"

namespace ti {
namespace {

/// Decides an ambiguous layout, and fails if the tensor clearly has another layout.
class LayoutRule : public Rule {
public:
    explicit LayoutRule(Layout layout) : Rule(RuleKey::Layout), m_layout(layout) {}

    [[nodiscard]] std::string text() const override { return std::string(nameOf(m_layout)); }

    void addHints(Choices& choices, Goal& /*goal*/) const override { choices.expectedLayouts.push_back(m_layout); }

    void check(CheckedTensor& subject) const override {
        const AxesReading& found = subject.inspection().meaning.axes;
        subject.judge(!found.ambiguous && found.value.layout() == m_layout,
                      {.expected = text(), .got = std::string(found.layoutName())});
    }

    [[nodiscard]] std::optional<Action> fix(const Inspection& inspection, const Mismatch& mismatch) const override {
        Plan plan(inspection);
        plan.toLayout(m_layout);
        return plan.actionToMatch(mismatch);
    }

private:
    Layout m_layout;
};

RulePtr layoutFromText(std::string_view text) {
    return std::make_shared<LayoutRule>(parseLayout(text));
}

} // namespace

const RuleMethods rules::kLayout{.fromText = layoutFromText};

} // namespace ti
