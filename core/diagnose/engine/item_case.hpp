#pragma once

#include "core/diagnose/restoration.hpp"
#include "core/meaning/border.hpp"
#include "core/meaning/recipes/recipe_fit.hpp"
#include "core/verdict/finding.hpp"

namespace ti {

/// One pixel, or one short row of numbers, is constant without being blank.
constexpr Index kSmallestBlank = 16;

/// What a detector knows of one item, and where it leaves what it finds.
struct ItemCase {
    const Form* form = nullptr; ///< Of the whole tensor.
    /// In a large batch, most items get a quick look of some microseconds instead.
    bool thorough = true;
    /// The file says that the last channel is black ink, or alpha beside grey. Either is often unused.
    bool hasSpareChannel = false;
    ImageView view;
    std::vector<Moments> moments; ///< One for each colour channel, or one for all feature maps.
    ValueSample sample;
    std::optional<RecipeFit> fit;
    bool blank = false;
    std::optional<Border> border;

    Restoration restoration;
    std::vector<Finding> findings;

    /// Keeps the finding unless it is a symptom of an earlier one. Once the items are merged, that cannot be told.
    void report(Finding finding);
    /// For a finding that `repair` undoes. An item has one disorder, so this replaces any earlier repair and its
    /// finding.
    void report(Finding finding, Repair repair);
    [[nodiscard]] bool hasFindingThatHides(Hides what) const;
};

} // namespace ti
