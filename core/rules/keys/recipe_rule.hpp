#pragma once

#include "core/meaning/recipes/recipe.hpp"
#include "core/rules/rule.hpp"

namespace ti {

class RecipeRule : public PoolingRule {
public:
    static constexpr RuleKey kKey = RuleKey::Recipe;

    explicit RecipeRule(Recipe recipe) : PoolingRule(kKey), m_recipe(std::move(recipe)) {}

    [[nodiscard]] const Recipe& recipe() const { return m_recipe; }

    [[nodiscard]] std::string text() const override;
    [[nodiscard]] std::string json() const override;
    void addHints(Choices& choices, Goal& goal) const override;
    void checkList(std::span<CheckedTensor> members) const override;
    [[nodiscard]] std::optional<Action> fix(const Inspection& inspection, const Mismatch& mismatch) const override;
    [[nodiscard]] bool agreesWith(const Rule* next) const override;
    [[nodiscard]] std::string caveat(const std::string& tensor) const override;

private:
    [[nodiscard]] bool isListed() const { return findRecipe(m_recipe.name) != nullptr; }

    Recipe m_recipe;
};

} // namespace ti
