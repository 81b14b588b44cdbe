#include "core/base/number_text.hpp"
#include "core/rules/checked_tensor.hpp"
#include "core/rules/file/json_value.hpp"
#include "core/stats/tiling.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

class FiniteRule : public Rule {
public:
    explicit FiniteRule(bool finite) : Rule(RuleKey::Finite), m_finite(finite) {}

    [[nodiscard]] std::string text() const override { return m_finite ? "true" : "false"; }
    [[nodiscard]] std::string json() const override { return text(); }

    void check(CheckedTensor& subject) const override {
        if (!m_finite || !isFloat(subject.tensor().dtype())) // Integers cannot fail, so no pass is recorded.
            return;
        const Moments& all = subject.unmaskedStatistics().all;
        Mismatch mismatch{.expected = "finite values", .got = "finite values"};
        if (all.nonFinite() > 0)
            mismatch.index = findFirstNonFinite(subject.tensor(), 0, subject.control());
        if (mismatch.index)
            mismatch.got =
                fmt::format("{} NaN and {} Inf, the first at {}", all.nan, all.inf, indexText(*mismatch.index));
        subject.judge(!mismatch.index, mismatch);
    }

private:
    bool m_finite;
};

RulePtr finiteFromText(std::string_view text) {
    return std::make_shared<FiniteRule>(requireBoolean(text));
}

RulePtr finiteFromJson(const JsonValue& value) {
    return std::make_shared<FiniteRule>(value.flag());
}

RulePtr impliedFinite() {
    return std::make_shared<FiniteRule>(true);
}

} // namespace

const RuleMethods rules::kFinite{.hint = "false to allow NaN and Inf",
                                 .schema = R"({"type": "boolean", "default": true})",
                                 .fromText = finiteFromText,
                                 .fromJson = finiteFromJson,
                                 .implied = impliedFinite,
                                 .isInvariant = false};

} // namespace ti
