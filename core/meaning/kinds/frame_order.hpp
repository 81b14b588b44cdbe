#pragma once

#include "core/tensor/axes.hpp"
#include "core/tensor/tensor.hpp"

#include <optional>

namespace ti {

/// The order in which the axes of a clip's memory really are, where that is not the declared one.
struct FrameScramble {
    Axes really;
    double gain = 1; ///< How many times more alike neighbours are in that order.
};

/// Finds a reshape across time and channels. The axis before or after the channels counts the frames.
[[nodiscard]] std::optional<FrameScramble> findFrameScramble(const Tensor& tensor, const Axes& declared);

} // namespace ti
