#pragma once

#include "core/meaning/interpreted_tensor.hpp"

namespace ti {

/// How many patches one image, or each frame of a clip, was cut into.
struct PatchGrid {
    Index frames = 1;
    Index down = 1;
    Index across = 1;

    [[nodiscard]] Index count() const { return frames * down * across; }
};

/// The images whose patches are the tensor's rows, or that are each one row, as MNIST's 784 numbers are. `grids` are
/// those that a neighbouring entry gives, if any. Nothing if the rows do not hold images.
[[nodiscard]] std::optional<InterpretedTensor> assembledPatches(const InterpretedTensor& plain,
                                                                const std::vector<PatchGrid>& grids);

} // namespace ti
