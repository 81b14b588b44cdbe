#pragma once

#include "core/tensor/axes.hpp"
#include "core/tensor/tensor.hpp"

#include <optional>

namespace ti {

/// The actual order of the axes in a video clip's memory, where it differs from the declared order.
struct FrameScramble {
    Axes really;
    double gain = 1; ///< How many times more alike neighbours are in that order.
};

/// Finds a reshape across time and channels. The axis before or after the channels counts the frames.
[[nodiscard]] std::optional<FrameScramble> findFrameScramble(const Tensor& tensor, const Axes& declared);

} // namespace ti
