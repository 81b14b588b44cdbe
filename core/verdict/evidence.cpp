#include "core/verdict/evidence.hpp"

#include "core/base/english.hpp"
#include "core/base/number_text.hpp"
#include "core/meaning/recipes/recipe_words.hpp"

#include <algorithm>

namespace ti {

Fact Fact::count(std::string_view name, Index value) {
    return {name, value, std::to_string(value)};
}

Fact Fact::count(std::string_view name, Index value, std::string_view noun) {
    return {name, value, counted(value, noun)};
}

Fact Fact::number(std::string_view name, double value, int digits) {
    value += 0.0; // Never -0.
    return {name, value, numberText(value, digits)};
}

Fact Fact::share(std::string_view name, double value) {
    return {name, value, percentText(value)};
}

Fact Fact::word(std::string_view name, std::string_view value) {
    return {name, std::string(value), std::string(value)};
}

Fact Fact::recipe(std::string_view name, const Recipe& recipe) {
    return {name, recipe.name, recipePhrase(recipe)};
}

Fact Fact::position(std::string_view name, const Shape& index) {
    return {name, index, indexText(index)};
}

Fact Fact::members(std::string_view name, const Shape& numbers, std::string_view noun) {
    return {name, numbers, numbered(noun, numbers)};
}

Fact Fact::perChannel(std::string_view name, const std::vector<double>& values) {
    const bool agree = std::ranges::count(values, values[0]) == std::ssize(values);
    return {name, values, agree ? numberText(values[0], 4) : numbersText(values, 4)};
}

void Evidence::add(std::string_view moreWording, const std::vector<Fact>& moreFacts) {
    wording += moreWording;
    facts.insert(facts.end(), moreFacts.begin(), moreFacts.end());
}

std::string Evidence::sentence() const {
    std::string text;
    std::string_view rest = wording;
    for (std::size_t open = rest.find('{'); open != std::string_view::npos; open = rest.find('{')) {
        const std::size_t close = rest.find('}', open);
        const auto fact = std::ranges::find(facts, rest.substr(open + 1, close - open - 1), &Fact::name);
        if (fact == facts.end())
            throw std::logic_error("a fact is missing from: " + wording);
        text.append(rest.substr(0, open)).append(fact->text);
        rest.remove_prefix(close + 1);
    }
    return text.append(rest);
}

} // namespace ti
