#pragma once

#include "core/diagnose/inspection.hpp"

namespace ti {

/// What one file is compared with the others by. It holds none of the tensor, so thousands can be kept.
struct FileTraits {
    Form form;
    /// Whether the first axis may count items, as in any tensor that is not plainly one image.
    bool mayBeBatch = false;
    /// Only where it is exact or sure.
    std::optional<Recipe> recipe;
    bool recipeIsExact = false;
    /// Another recipe fits too, though far less well. Such a file can join a majority, but is never called odd.
    bool recipeHasRival = false;
    /// What the file declares or its colours suggest.
    ChannelOrder order = ChannelOrder::Unknown;
    bool orderIsDeclared = false;
    /// Declared, or shown by the colours of several images.
    bool orderIsFirm = false;
    /// Its share of the images by which the order of the whole folder is judged.
    std::vector<Scene> scenes;

    /// For the file with this number among `count`.
    [[nodiscard]] static FileTraits of(const Inspection& inspection, Index number, Index count);
};

} // namespace ti
