#pragma once

#include "core/meaning/recipes/family.hpp"
#include "core/rules/keys/recipe_rule.hpp"

namespace ti {

/// Whether its values are pixels as they are, or divided by 255.
[[nodiscard]] bool isPlainInput(const Inspection& inspection);

/// Accepts any recipe of the same family. Its own recipe is only the likeliest one, and is used for the fix.
class FamilyRule : public RecipeRule {
public:
    /// What its text starts with, before the family's name.
    static constexpr std::string_view kAny = "any ";

    /// With `excusesPlainInput`, unnormalized input is skipped and not failed. Contract files do not store this flag.
    explicit FamilyRule(Recipe recipe, bool excusesPlainInput = false)
        : RecipeRule(std::move(recipe)), m_excusesPlainInput(excusesPlainInput) {}

    [[nodiscard]] std::string text() const override;
    [[nodiscard]] std::string json() const override;
    void addHints(Choices& choices, Goal& goal) const override;
    void checkList(std::span<CheckedTensor> members) const override;

private:
    void checkOne(CheckedTensor& subject) const;

    bool m_excusesPlainInput;
};

} // namespace ti
