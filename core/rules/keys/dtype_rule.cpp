#include "core/base/text.hpp"
#include "core/diagnose/advice/plan.hpp"
#include "core/rules/learn/example.hpp"
#include "core/rules/subject.hpp"

namespace ti {
namespace {

class DTypeRule : public Rule {
public:
    explicit DTypeRule(DType dtype) : Rule(RuleKey::DType), m_dtype(dtype) {}

    [[nodiscard]] std::string text() const override { return std::string(nameOf(m_dtype)); }

    void check(Subject& subject) const override {
        const DType dtype = subject.tensor().dtype();
        subject.judge(dtype == m_dtype, {.expected = text(), .got = std::string(nameOf(dtype))});
        subject.setTrust(Aspect::DType, dtype == m_dtype);
    }

    [[nodiscard]] std::optional<Action> fix(const Inspection& inspection, const Mismatch& mismatch) const override {
        Plan plan(inspection);
        if (m_dtype == DType::UInt8 && inspection.layout() != Layout::None && inspection.tensor.size() > 0)
            plan.toLevels();
        plan.toDType(m_dtype);
        return plan.actionToMatch(mismatch);
    }

private:
    DType m_dtype;
};

RulePtr dtypeFromText(std::string_view text) {
    return std::make_shared<DTypeRule>(parseDType(text));
}

RulePtr learnDtype(const Example& example) {
    return std::make_shared<DTypeRule>(example.inspection.tensor.dtype());
}

} // namespace

const RuleMethods rules::kDType{
    .hint = "float32",
    .schema = R"({"type": "string", "examples": ["float32", "float16", "bfloat16", "uint8", "int64", "bool"]})",
    .fromText = dtypeFromText,
    .learn = learnDtype};

} // namespace ti
