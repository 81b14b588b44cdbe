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

/// Reassembles the images from a tensor whose rows are flattened patches, or flattened whole images such as MNIST's 784
/// numbers. `grids` come from another entry of the sample, and may be empty. Returns nothing if the rows do not hold
/// images.
[[nodiscard]] std::optional<InterpretedTensor> assembledPatches(const InterpretedTensor& plain,
                                                                const std::vector<PatchGrid>& grids);

} // namespace ti
