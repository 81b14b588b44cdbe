#include "core/base/error.hpp"
#include "core/rules/checked_tensor.hpp"
#include "core/rules/file/json_value.hpp"
#include "core/rules/keys/axes_rule.hpp"
#include "core/rules/keys/size_range.hpp"

namespace ti {
namespace {

/// A resize that keeps the aspect ratio limits the longer of height and width, which the `shape` rule cannot express.
class LongSideRule : public Rule {
public:
    explicit LongSideRule(SizeRange sizes) : Rule(RuleKey::LongSide), m_sizes(sizes) {}

    [[nodiscard]] std::string text() const override { return m_sizes.text(); }
    [[nodiscard]] std::string json() const override { return m_sizes.isFixed() ? text() : Rule::json(); }

    [[nodiscard]] RulePtr resolvedIn(const TensorRules& own, const TensorIndex& /*tensors*/) const override {
        if (!own.find<AxesRule>()->axes().hasImages())
            reject("it needs axes named height and width");
        return nullptr;
    }

    void check(CheckedTensor& subject) const override {
        if (!subject.trusts(Aspect::Sizes) || !subject.trusts(Aspect::Axes))
            return subject.skip(text(), "its shape or axes are wrong");
        const Axes& axes = subject.rules().find<AxesRule>()->axes();
        const Shape& shape = subject.tensor().shape;
        const Index side = std::max(shape[axes.row()], shape[axes.column()]);
        subject.judge(m_sizes.admits(side), {.expected = text(), .got = std::to_string(side)});
    }

private:
    SizeRange m_sizes;
};

RulePtr longSideFromText(std::string_view text) {
    return std::make_shared<LongSideRule>(SizeRange::parse(text));
}

RulePtr longSideFromJson(const JsonValue& value) {
    return longSideFromText(value.isText() ? value.text() : std::to_string(value.integer()));
}

} // namespace

const RuleMethods rules::kLongSide{
    .hint = "the longer of height and width: 800..1333",
    .schema = R"json({"description": "The longer of height and width: a size, or a range such as \"800..1333\".",
                      "type": ["integer", "string"], "minimum": 0, "pattern": "^(\\*|[0-9]+(\\.\\.[0-9]*)?)$"})json",
    .fromText = longSideFromText,
    .fromJson = longSideFromJson,
    .needs = RuleKey::Axes};

} // namespace ti
