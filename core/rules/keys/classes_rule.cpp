#include "core/base/error.hpp"
#include "core/base/number_text.hpp"
#include "core/base/strings.hpp"
#include "core/rules/checked_tensor.hpp"
#include "core/rules/file/json_value.hpp"
#include "core/rules/keys/id_mistakes.hpp"
#include "core/stats/tiling.hpp"

#include <fmt/format.h>

#include <utility>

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
    void check(CheckedTensor& /*subject*/) const override {}

private:
    std::vector<Index> m_ids;
};

/// Pools all members, since the few objects of one image cannot show that the ids are shifted.
std::optional<IdMistake> findIdMistakeAmong(std::span<CheckedTensor* const> members, const IgnoreRule* ignore,
                                            Index classes) {
    std::set<double> ids;
    std::set<Index> ignored;
    double last = kNaN;
    // None of the mistakes gives more ids than classes, so the search stops early in a tensor of other numbers.
    const auto isOneTooMany = [&](double id) {
        if (!std::isfinite(id) || id == std::exchange(last, id))
            return false;
        if (ignore != nullptr && ignore->allows(id))
            ignored.insert(static_cast<Index>(id));
        else
            ids.insert(id);
        return std::ssize(ids) > classes;
    };
    for (const CheckedTensor* member : members)
        if (member->tensor().dtype() == DType::Bool || findFirst(member->real(), 0, isOneTooMany, member->control()))
            return std::nullopt;
    return findIdMistake(ids, {ignored.begin(), ignored.end()}, classes);
}

class ClassesRule : public PoolingRule {
public:
    explicit ClassesRule(Index classes) : PoolingRule(RuleKey::Classes), m_classes(classes) {}

    [[nodiscard]] std::string text() const override { return std::to_string(m_classes); }
    [[nodiscard]] std::string json() const override { return text(); }

    void checkList(std::span<CheckedTensor> members) const override {
        const auto* ignored = members.front().rules().find<IgnoreRule>();
        const std::string allowed = ignored != nullptr ? span() + " or " + ignored->text() : span();
        std::vector<CheckedTensor*> trusted;
        std::vector<std::pair<CheckedTensor*, Mismatch>> failures;
        for (CheckedTensor& member : members) {
            if (!member.trusts(Aspect::Mask)) {
                member.skip(allowed, member.whyValuesAreInDoubt());
            } else if (!member.trusts(Aspect::DType) && isFloat(member.tensor().dtype())) {
                member.skip(allowed, "its dtype is wrong");
            } else {
                trusted.push_back(&member);
                if (std::optional<Mismatch> unknown = findUnknownId(member, ignored))
                    failures.emplace_back(&member, std::move(*unknown));
                else
                    member.judge(true, {.expected = allowed, .got = "ids within them"});
            }
        }
        const std::optional<IdMistake> mistake =
            failures.empty() ? std::nullopt : findIdMistakeAmong(trusted, ignored, m_classes);
        for (auto& [member, mismatch] : failures) {
            Action fix;
            if (mistake) {
                const std::string where = members.size() > 1 ? " in all of " + member->rules().name() : "";
                mismatch.note = mistake->note;
                fix = {
                    fmt::format("{}{}, to match classes {}.", capitalized(mistake->fix.description()), where, span()),
                    {mistake->fix}};
            }
            member->judge(false, mismatch, fix);
        }
    }

private:
    [[nodiscard]] std::string span() const { return fmt::format("0..{}", m_classes - 1); }

    [[nodiscard]] std::optional<Mismatch> findUnknownId(const CheckedTensor& subject, const IgnoreRule* ignored) const {
        // NaN is skipped: it is either masked, or reported by the `finite` rule.
        const auto isUnknown = [&](double id) {
            const bool isClass = id >= 0 && id < static_cast<double>(m_classes) && id == std::floor(id);
            return !isClass && std::isfinite(id) && (ignored == nullptr || !ignored->allows(id));
        };
        const std::optional<Shape> index = findFirst(subject.real(), 0, isUnknown, subject.control());
        if (!index)
            return std::nullopt;
        return Mismatch{.expected = span(),
                        .got = fmt::format("{} at {}", numberText(subject.real().at(*index)), indexText(*index)),
                        .index = index};
    }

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
