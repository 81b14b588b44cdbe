#pragma once

#include "core/meaning/targets/box_format.hpp"
#include "core/rules/rule.hpp"

namespace ti {

/// The rows are boxes in one format: well formed, and inside their picture.
class BoxesRule : public PoolingRule {
public:
    /// `pictures` is another tensor of the contract, or empty.
    BoxesRule(BoxFormat format, std::string pictures)
        : PoolingRule(RuleKey::Boxes), m_format(format), m_pictures(std::move(pictures)) {}

    [[nodiscard]] std::string text() const override;
    [[nodiscard]] std::string json() const override;
    [[nodiscard]] RulePtr settledIn(const TensorRules& own, const TensorIndex& tensors) const override;
    void checkList(std::span<Subject> members) const override;

private:
    BoxFormat m_format;
    std::string m_pictures;
};

} // namespace ti
