#pragma once

#include "core/rules/learn/example.hpp"
#include "core/rules/tensor_rules.hpp"
#include "core/tensor/axes.hpp"

namespace ti {

/// One tensor over all the samples so far.
struct SeenTensor {
    /// A rule, and how many samples showed it.
    struct Vote {
        RulePtr rule;
        Index count;
    };

    std::string name;
    Axes axes;
    bool holdsPictures = false;
    bool holdsPhotos = false;
    bool holdsIntegers = true;
    std::vector<Shape> shapes; ///< One for each sample.
    std::vector<Vote> votes;
    OrderEstimate order; ///< What the colours of all samples say together.

    void add(const Example& example);
    /// For each key, the rule that more than half the samples showed, if there is one.
    [[nodiscard]] TensorRules rulesOfMost() const;
    [[nodiscard]] std::vector<Index> sizesAlong(std::size_t axis) const;
};

/// Names the axes, by what they hold and by the sizes that they share with the other tensors in `all`.
[[nodiscard]] std::vector<std::string> axisNamesOf(const SeenTensor& seen, std::span<const SeenTensor> all);

} // namespace ti
