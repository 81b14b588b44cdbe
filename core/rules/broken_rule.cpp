#include "core/rules/broken_rule.hpp"

#include "core/base/strings.hpp"
#include "core/meaning/recipes/recipe_words.hpp"

namespace ti {
namespace {

std::string titleOfBroken(Check rule) {
    using enum Check;
    constexpr std::array kProperties{DType, Sizes, Layout, Rank, Range, Backend, Device};
    if (std::ranges::count(kProperties, rule) > 0)
        return fmt::format("the {} does not match", nameOf(rule));
    if (rule == Order)
        return "the channel order does not match";
    if (rule == Recipe)
        return "the values are not scaled as expected";
    if (rule == Missing)
        return "the tensor is missing";
    return fmt::format("the {} rule is not met", nameOf(rule));
}

} // namespace

Finding brokenRule(Mismatch mismatch, std::string tensor, EvidenceSource source) {
    const auto inWords = [&](const std::string& value) {
        return mismatch.rule == Check::Recipe ? recipeIdInWords(value) : value;
    };
    std::string detail = fmt::format("Expected {}, but got {}.", inWords(mismatch.expected), inWords(mismatch.got));
    if (!mismatch.note.empty())
        detail += " " + capitalized(mismatch.note) + ".";
    return {.id = FindingId::RuleMismatch,
            .basis = FindingBasis::Fact,
            .title = titleOfBroken(mismatch.rule),
            .evidence = Evidence::ofText(detail),
            .tensor = std::move(tensor),
            .mismatch = std::move(mismatch),
            .source = source};
}

} // namespace ti
