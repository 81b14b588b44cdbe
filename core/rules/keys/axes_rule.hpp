#pragma once

#include "core/rules/rule.hpp"
#include "core/tensor/axes.hpp"

namespace ti {

/// One name for each axis. A name has the same size in every tensor, and the pixels must agree with an image's axes.
class AxesRule : public Rule {
public:
    static constexpr RuleKey kKey = RuleKey::Axes;

    explicit AxesRule(std::vector<std::string> names)
        : Rule(kKey), m_names(std::move(names)), m_axes(Axes::named(m_names)) {}

    [[nodiscard]] const std::vector<std::string>& names() const { return m_names; }
    [[nodiscard]] const Axes& axes() const { return m_axes; }

    [[nodiscard]] std::string text() const override;
    [[nodiscard]] std::string json() const override;
    [[nodiscard]] RulePtr resolvedIn(const TensorRules& own, const TensorIndex& tensors) const override;
    void extendCheckScope(CheckScope& checkScope) const override;
    void check(CheckedTensor& subject) const override;

private:
    std::vector<std::string> m_names;
    Axes m_axes;
};

} // namespace ti
