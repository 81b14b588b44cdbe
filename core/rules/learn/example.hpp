#pragma once

#include "core/diagnose/inspection.hpp"
#include "core/meaning/texture.hpp"

namespace ti {

/// A known-good tensor to learn rules from.
struct Example {
    const Inspection& inspection;
    bool holdsPatches = false; ///< The rows are flattened patches, whose number depends on the images' size.

    [[nodiscard]] bool hasIdType() const {
        const DType dtype = inspection.tensor.dtype();
        return !isFloat(dtype) && (sizeOf(dtype) >= 4 || dtype == DType::Bool);
    }
    [[nodiscard]] bool holdsIds() const { return hasIdType() || inspection.meaning.is(Kind::Labels); }
    /// Label maps count as images, but a table of tokens does not.
    [[nodiscard]] bool holdsImages() const {
        const bool hasAxes =
            inspection.layout() != Layout::None ||
            (inspection.tensor.rank() >= 4 && inspection.meaning.isAmong({Kind::Photo, Kind::Video, Kind::Volume}));
        if (!hasAxes || holdsPatches || inspection.tensor.size() == 0 || !isImageSized(inspection.view))
            return false;
        return !hasIdType() || inspection.meaning.is(Kind::Labels);
    }
};

} // namespace ti
