#pragma once

#include "core/rules/keys/size_range.hpp"
#include "core/rules/rule.hpp"

namespace ti {

class ShapeRule : public Rule {
public:
    static constexpr RuleKey kKey = RuleKey::Sizes;

    explicit ShapeRule(std::vector<SizeRange> sizes) : Rule(kKey), m_sizes(std::move(sizes)) {}

    [[nodiscard]] const std::vector<SizeRange>& sizes() const { return m_sizes; }

    [[nodiscard]] std::string text() const override;
    [[nodiscard]] std::string json() const override;
    void check(CheckedTensor& subject) const override;
    [[nodiscard]] std::optional<Action> fix(const Inspection& inspection, const Mismatch& mismatch) const override;

private:
    std::vector<SizeRange> m_sizes;
};

} // namespace ti
