#pragma once

#include "core/rules/tensor_rules.hpp"
#include "core/tensor/axes.hpp"

namespace ti {

/// One tensor over all the samples so far.
struct SeenTensor {
    TensorRules agreed;        ///< The rules that every sample meets.
    std::vector<Shape> shapes; ///< One for each sample.
    Axes axes;
    bool holdsPictures = false;
    bool holdsIntegers = false;

    [[nodiscard]] std::vector<Index> sizesAlong(std::size_t axis) const;
};

/// Names the axes, by what they hold and by the sizes that they share with the other tensors in `all`.
[[nodiscard]] std::vector<std::string> axisNamesOf(const SeenTensor& seen, std::span<const SeenTensor> all);

} // namespace ti
