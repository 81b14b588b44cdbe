#pragma once

#include "core/meaning/recipes/recipe.hpp"
#include "core/tensor/tensor.hpp"

#include <variant>

namespace ti {

/// One thing that was measured, for programs as a value and for people as text.
struct Fact {
    std::string_view name; ///< A key in JSON, so scripts depend on it.
    std::variant<Index, double, std::string, Shape, std::vector<double>> value;
    std::string text;

    [[nodiscard]] static Fact count(std::string_view name, Index value);
    /// Reads "3 images".
    [[nodiscard]] static Fact count(std::string_view name, Index value, std::string_view noun);
    [[nodiscard]] static Fact number(std::string_view name, double value, int digits = 4);
    /// From 0 to 1; reads as a percentage.
    [[nodiscard]] static Fact share(std::string_view name, double value);
    [[nodiscard]] static Fact word(std::string_view name, std::string_view value);
    /// Its id for programs; reads "ImageNet's mean and std".
    [[nodiscard]] static Fact recipe(std::string_view name, const Recipe& recipe);
    [[nodiscard]] static Fact position(std::string_view name, const Shape& index);
    /// Reads "items 1 and 4".
    [[nodiscard]] static Fact members(std::string_view name, const Shape& numbers, std::string_view noun);
    /// Reads as one number if the channels agree.
    [[nodiscard]] static Fact perChannel(std::string_view name, const std::vector<double>& values);
};

/// What a person can check.
struct Evidence {
    std::string wording; ///< With "{name}" wherever a fact is to stand. Other facts appear only in JSON.
    std::vector<Fact> facts;

    /// For sentences that are complete, and may hold braces of their own.
    [[nodiscard]] static Evidence ofText(std::string_view text) { return {"{detail}", {Fact::word("detail", text)}}; }

    /// Appends a further clause.
    void add(std::string_view moreWording, const std::vector<Fact>& moreFacts = {});
    [[nodiscard]] std::string sentence() const;
};

} // namespace ti
