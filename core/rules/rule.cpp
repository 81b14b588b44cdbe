#include "core/rules/rule.hpp"

#include "core/ops/action.hpp"
#include "core/rules/checked_tensor.hpp"
#include "core/rules/file/json_value.hpp"

namespace ti {

std::string Rule::json() const {
    return jsonText(text());
}

RulePtr Rule::resolvedIn(const TensorRules& /*own*/, const TensorIndex& /*tensors*/) const {
    return nullptr;
}

void Rule::addHints(Choices& /*choices*/, Goal& /*goal*/) const {}

void Rule::checkList(std::span<CheckedTensor> members) const {
    for (CheckedTensor& member : members) {
        member.control().throwIfCancelled();
        check(member);
    }
}

std::optional<Action> Rule::fix(const Inspection& /*inspection*/, const Mismatch& /*mismatch*/) const {
    return std::nullopt;
}

bool Rule::agreesWith(const Rule* next) const {
    return next != nullptr && next->text() == text();
}

std::string Rule::caveat(const std::string& /*tensor*/) const {
    return "";
}

void PoolingRule::check(CheckedTensor& subject) const {
    checkList({&subject, 1});
}

} // namespace ti
