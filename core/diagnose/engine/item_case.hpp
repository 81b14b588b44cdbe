#pragma once

#include "core/diagnose/restoration.hpp"
#include "core/meaning/border.hpp"
#include "core/meaning/recipes/recipe_fit.hpp"
#include "core/verdict/finding.hpp"

namespace ti {

/// One pixel, or one short row of numbers, is constant without being blank.
constexpr Index kSmallestBlank = 16;

/// The input of an item detector, and the findings that it reports.
struct ItemCase {
    const Form* form = nullptr; ///< Of the whole tensor.
    /// In a large batch, most items get only a quick examination of some microseconds.
    bool thorough = true;
    /// The file declares the last channel to be the K of CMYK, or the alpha of a grey image. Both are often unused.
    bool hasSpareChannel = false;
    ImageView view;
    std::vector<Moments> moments; ///< One for each colour channel, or one for all feature maps.
    ValueSample sample;
    std::optional<RecipeFit> fit;
    bool blank = false;
    std::optional<Border> border;

    Restoration restoration;
    std::vector<Finding> findings;

    /// Keeps the finding unless it is a symptom of an earlier one, which cannot be decided after items are merged.
    void report(Finding finding);
    /// For a finding that `repair` undoes. An item has only one repair, so this replaces any earlier one and its
    /// finding.
    void report(Finding finding, Repair repair);
    [[nodiscard]] bool hasFindingThatHides(Hides what) const;
};

} // namespace ti
