#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/rules/file/json_value.hpp"
#include "core/rules/subject.hpp"
#include "core/stats/tiling.hpp"

#include <fmt/format.h>

namespace ti {
namespace {

/// Further ids that `classes` allows.
class IgnoreRule : public Rule {
public:
    static constexpr RuleKey kKey = RuleKey::Ignore;

    explicit IgnoreRule(std::vector<Index> ids) : Rule(kKey), m_ids(std::move(ids)) {}

    [[nodiscard]] static RulePtr of(const std::vector<Index>& ids) {
        return ids.empty() ? nullptr : std::make_shared<IgnoreRule>(ids);
    }

    [[nodiscard]] bool allows(double id) const {
        return std::ranges::any_of(m_ids, [&](Index ignored) { return id == static_cast<double>(ignored); });
    }

    [[nodiscard]] std::string text() const override { return fmt::format("{}", fmt::join(m_ids, ", ")); }
    [[nodiscard]] std::string json() const override { return fmt::format("[{}]", fmt::join(m_ids, ",")); }
    void check(Subject& /*subject*/) const override {}

private:
    std::vector<Index> m_ids;
};

class ClassesRule : public Rule {
public:
    explicit ClassesRule(Index classes) : Rule(RuleKey::Classes), m_classes(classes) {}

    [[nodiscard]] std::string text() const override { return std::to_string(m_classes); }
    [[nodiscard]] std::string json() const override { return text(); }

    void check(Subject& subject) const override {
        const auto* ignored = subject.rules().find<IgnoreRule>();
        const std::string ids = fmt::format("0..{}", m_classes - 1);
        const std::string allowed = ignored != nullptr ? ids + " or " + ignored->text() : ids;
        if (!subject.trusts(Aspect::Mask))
            return subject.skip(allowed, subject.whyValuesAreInDoubt());
        if (!subject.trusts(Aspect::DType) && isFloat(subject.tensor().dtype()))
            return subject.skip(allowed, "its dtype is wrong");
        // NaN is left out: it is masked, or the `finite` rule's to report.
        const auto isUnknown = [&](double id) {
            const bool isClass = id >= 0 && id < static_cast<double>(m_classes) && id == std::floor(id);
            return !isClass && std::isfinite(id) && (ignored == nullptr || !ignored->allows(id));
        };
        if (const std::optional<Shape> index = findFirst(subject.real(), 0, isUnknown, subject.control()))
            subject.judge(false,
                          {.expected = ids,
                           .got = fmt::format("{} at {}", numberText(subject.real().at(*index)), indexText(*index)),
                           .index = index});
        else
            subject.judge(true, {.expected = allowed, .got = "ids within them"});
    }

private:
    Index m_classes;
};

RulePtr classesFromText(std::string_view text) {
    const Index classes = requireInteger(text);
    if (classes <= 0)
        reject("expected a count above 0, found {}", classes);
    return std::make_shared<ClassesRule>(classes);
}

RulePtr classesFromJson(const JsonValue& value) {
    return classesFromText(std::to_string(value.integer()));
}

RulePtr ignoredFromText(std::string_view text) {
    std::vector<Index> ids;
    for (const std::string& word : split(text, ", ()[]"))
        ids.push_back(requireInteger(word));
    return IgnoreRule::of(ids);
}

RulePtr ignoredFromJson(const JsonValue& value) {
    std::vector<Index> ids;
    for (const JsonValue& id : value.itemsOrNumber())
        ids.push_back(id.integer());
    return IgnoreRule::of(ids);
}

} // namespace

const RuleMethods rules::kClasses{
    .hint = "the number of class ids",
    .schema = R"({"description": "Ids must be in 0..classes-1.", "type": "integer", "minimum": 1})",
    .fromText = classesFromText,
    .fromJson = classesFromJson,
    .marksIds = true};

const RuleMethods rules::kIgnore{.hint = "-100, 255",
                                 .schema = R"({"description": "Other ids that are allowed.",
                  "type": ["array", "integer"], "items": {"type": "integer"}})",
                                 .fromText = ignoredFromText,
                                 .fromJson = ignoredFromJson,
                                 .needs = RuleKey::Classes};

} // namespace ti
