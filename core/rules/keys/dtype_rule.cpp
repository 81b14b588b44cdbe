#include "core/diagnose/advice/plan.hpp"
#include "core/rules/checked_tensor.hpp"
#include "core/rules/learn/example.hpp"
#include "core/tensor/encode.hpp"

namespace ti {
namespace {

/// Whether the cast would neither wrap nor overflow, nor flatten the values to a few whole numbers.
bool survivesCast(const Moments& values, DType dtype) {
    if (values.count == 0)
        return true;
    if (isFloat(dtype))
        return std::isfinite(castTo(dtype, values.min) + castTo(dtype, values.max));
    // Rounding to integers keeps enough detail if the values span at least this much.
    constexpr double kLeastSpan = 16;
    const bool whole = values.min == std::round(values.min) && values.max == std::round(values.max);
    const auto fits = [&](double value) { return castTo(dtype, std::round(value)) == std::round(value); };
    return fits(values.min) && fits(values.max) && (whole || values.max - values.min >= kLeastSpan);
}

class DTypeRule : public Rule {
public:
    explicit DTypeRule(DType dtype) : Rule(RuleKey::DType), m_dtype(dtype) {}

    [[nodiscard]] std::string text() const override { return std::string(nameOf(m_dtype)); }

    void check(CheckedTensor& subject) const override {
        const DType dtype = subject.tensor().ownDType();
        subject.judge(dtype == m_dtype, {.expected = text(), .got = std::string(nameOf(dtype))});
        subject.setTrust(Aspect::DType, dtype == m_dtype);
    }

    [[nodiscard]] std::optional<Action> fix(const Inspection& inspection, const Mismatch& mismatch) const override {
        Plan plan(inspection);
        const bool image = inspection.meaning.is(Kind::Photo) && inspection.tensor.size() > 0;
        if (image && (m_dtype == DType::UInt8 || m_dtype == DType::Int8))
            plan.toLevels();
        else if (!survivesCast(inspection.statistics.all, m_dtype))
            return std::nullopt;
        if (image && m_dtype == DType::Int8)
            plan.toSignedBytes();
        else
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
    return std::make_shared<DTypeRule>(example.inspection.tensor.ownDType());
}

} // namespace

const RuleMethods rules::kDType{
    .hint = "float32",
    .schema = R"({"type": "string", "examples": ["float32", "float16", "bfloat16", "uint8", "int64", "bool"]})",
    .fromText = dtypeFromText,
    .learn = learnDtype};

} // namespace ti
