#pragma once

#include "core/diagnose/inspection.hpp"

namespace ti {

/// The properties by which a file is compared with the rest of its folder. The tensor itself is not kept, so
/// thousands of these fit in memory.
struct FileTraits {
    Form form;
    /// Whether the first axis may be a batch axis, as in any tensor that is not clearly a single image.
    bool mayBeBatch = false;
    /// Set only if the recipe is exact or detected with confidence.
    std::optional<Recipe> recipe;
    bool recipeIsExact = false;
    /// Another recipe fits too, though far less well. The file can then join a majority, but its recipe is never
    /// reported as an outlier.
    bool recipeHasRival = false;
    /// The channel order that the file declares or its colours suggest.
    ChannelOrder order = ChannelOrder::Unknown;
    bool orderIsDeclared = false;
    /// Whether the order is declared, or shown by the colours of several images.
    bool orderIsFirm = false;
    /// This file's share of the images from which the whole folder's channel order is estimated.
    std::vector<Scene> scenes;

    /// `number` is the file's index among the folder's `count` files.
    [[nodiscard]] static FileTraits of(const Inspection& inspection, Index number, Index count);
};

} // namespace ti
