#pragma once

#include "core/meaning/targets/box_format.hpp"
#include "core/rules/rule.hpp"

namespace ti {

/// The rows are boxes in one format: well formed, and inside their image.
class BoxesRule : public PoolingRule {
public:
    /// `images` is another tensor of the contract, or empty.
    BoxesRule(BoxFormat format, std::string images)
        : PoolingRule(RuleKey::Boxes), m_format(format), m_images(std::move(images)) {}

    [[nodiscard]] std::string text() const override;
    [[nodiscard]] std::string json() const override;
    [[nodiscard]] RulePtr resolvedIn(const TensorRules& own, const TensorIndex& tensors) const override;
    void checkList(std::span<CheckedTensor> members) const override;

private:
    BoxFormat m_format;
    std::string m_images;
};

} // namespace ti
