#pragma once

#include "core/diagnose/detectors.hpp"

namespace ti {

/// What the items of a tensor show, one by one and together.
struct Diagnosis {
    /// The recipe of most items, as it fits once their faults are undone.
    std::optional<RecipeFit> recipe;
    std::vector<Finding> findings;
    std::optional<LabelMap> labels;
    bool structureless = false; ///< Neighbouring values are unrelated, as in random numbers.

    std::vector<Correction> corrections{1}; ///< The distinct ones; the first is for items with none of their own.
    std::vector<std::uint32_t> correctionOfItem;

    [[nodiscard]] const Correction& correctionFor(Index item) const {
        return corrections[item < std::ssize(correctionOfItem) ? correctionOfItem[item] : 0];
    }
};

/// `stated` is the user's own mean and std, which is tried before the listed recipes.
[[nodiscard]] Diagnosis diagnose(const Tensor& tensor, Layout layout, const Statistics& statistics,
                                 const std::optional<Scaling>& stated, const Control& control);

} // namespace ti
