#pragma once

#include "core/diagnose/inspection.hpp"
#include "core/meaning/texture.hpp"

namespace ti {

/// A known-good tensor to learn rules from.
struct Example {
    const Inspection& inspection;

    [[nodiscard]] bool hasIdType() const {
        const DType dtype = inspection.tensor.dtype();
        return !isFloat(dtype) && (sizeOf(dtype) >= 4 || dtype == DType::Bool);
    }
    [[nodiscard]] bool holdsIds() const { return hasIdType() || inspection.meaning.is(Kind::Labels); }
    /// Label maps count; a table of tokens does not.
    [[nodiscard]] bool holdsPictures() const {
        return inspection.layout() != Layout::None && inspection.tensor.size() > 0 && isPictureSized(inspection.view) &&
               (!hasIdType() || inspection.meaning.is(Kind::Labels));
    }
};

} // namespace ti
