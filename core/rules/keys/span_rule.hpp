#pragma once

#include "core/rules/rule.hpp"

namespace ti {

/// The recipe rule for images whose constants are unknown: it checks them against the value range of the good examples.
/// The check is loose, since images differ, but a scaling mistake is a factor of 255.
class SpanRule : public Rule {
public:
    /// The separator between min and max in the rule's text.
    static constexpr std::string_view kBetween = " to ";

    /// Rejects ends that are not finite, or not in order.
    SpanRule(double least, double most);

    [[nodiscard]] std::string text() const override;
    [[nodiscard]] std::string json() const override;
    void check(CheckedTensor& subject) const override;
    [[nodiscard]] std::optional<Action> fix(const Inspection& inspection, const Mismatch& mismatch) const override;
    [[nodiscard]] std::string caveat(const std::string& tensor) const override;

private:
    [[nodiscard]] std::optional<Mismatch> findOtherMagnitude(const Inspection& inspection) const;
    [[nodiscard]] std::optional<Mismatch> findOtherRecipe(const Inspection& inspection) const;

    double m_least;
    double m_most;
};

} // namespace ti
