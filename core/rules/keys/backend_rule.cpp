#include "core/diagnose/advice/plan.hpp"
#include "core/ops/storage/convert_to.hpp"
#include "core/rules/checked_tensor.hpp"

namespace ti {
namespace {

class BackendRule : public Rule {
public:
    explicit BackendRule(Backend backend) : Rule(RuleKey::Backend), m_backend(backend) {}

    [[nodiscard]] std::string text() const override { return std::string(nameOf(m_backend)); }

    void check(CheckedTensor& subject) const override {
        const Backend backend = subject.tensor().backend;
        subject.judge(backend == m_backend, {.expected = text(), .got = std::string(nameOf(backend))});
    }

    [[nodiscard]] std::optional<Action> fix(const Inspection& inspection, const Mismatch& mismatch) const override {
        Plan plan(inspection);
        plan.add(op::ConvertTo{m_backend});
        return plan.actionToMatch(mismatch);
    }

private:
    Backend m_backend;
};

RulePtr backendFromText(std::string_view text) {
    return std::make_shared<BackendRule>(parseBackend(text));
}

} // namespace

const RuleMethods rules::kBackend{.fromText = backendFromText};

} // namespace ti
