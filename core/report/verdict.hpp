#pragma once

#include "core/diagnose/inspection.hpp"
#include "core/meaning/recipes/recipe_words.hpp"
#include "core/rules/check_result.hpp"

/// The words that the window, the text and the page share. They hold no ids, and give no guess as a fact.
namespace ti {

struct VerdictWords {
    std::string outcomeLabel; ///< The outcome: "Fault in 1 of 18 items". No full stop.
    std::string title;        ///< "Item 7 was standardized twice". No full stop.
    std::string detail;       ///< Up to three sentences; may be empty.

    [[nodiscard]] std::string sentences() const { return title + "." + (detail.empty() ? "" : " " + detail); }
};

[[nodiscard]] VerdictWords verdictOf(const Inspection& inspection);
[[nodiscard]] VerdictWords verdictOf(const Finding& finding, const Inspection& inspection);

/// Two or three words, to go under a thumbnail.
[[nodiscard]] inline std::string shortTitleOf(FindingId id) {
    return std::string(kindOf(id).shortTitle);
}

// checklist.cpp

struct CheckLine {
    std::optional<CheckStatus> status; ///< Empty for a remark, which is not a check.
    std::string text;
};

/// A few short lines on what was and was not checked. None repeats a raised finding.
[[nodiscard]] std::vector<CheckLine> checklistOf(const Inspection& inspection);
/// "Not checked: what your model expects"; empty if everything was. It leaves the channel order to `orderText`.
[[nodiscard]] std::string uncheckedText(const Inspection& inspection);

// reading_words.cpp

/// For a chip: "ImageNet mean and std", "0 to 1, likely", "Label ids", "12 bits", "No known recipe".
[[nodiscard]] std::string recipeTitle(const Inspection& inspection);
/// For a chip: "RGB", "BGR", "RGB, likely", "Order unknown".
[[nodiscard]] std::string orderTitle(const Inspection& inspection);
/// To follow "Channel order:": "likely RGB", "BGR, as stated".
[[nodiscard]] std::string orderText(const OrderEstimate& order);
/// Whether the recipe is more than a guess: the values are on its grid, and no other recipe is nearly as likely.
[[nodiscard]] bool isSettled(const RecipeFit& fit);
/// A fit's mean and std. A measured mean is given as the range that it is known within.
[[nodiscard]] std::string constantsText(const RecipeFit& fit, Index channels);

} // namespace ti
