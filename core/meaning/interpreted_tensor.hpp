#pragma once

#include "core/meaning/interpretation.hpp"

namespace ti {

/// A tensor, and what it is taken to be.
struct InterpretedTensor {
    Tensor tensor; ///< As read, so with the other memory order applied if that was chosen.
    Choices choices;
    Interpretation meaning;

    [[nodiscard]] static InterpretedTensor of(const Tensor& tensor, const Choices& choices = {});

    [[nodiscard]] const Axes& axes() const { return meaning.axes.value; }
    [[nodiscard]] Layout layout() const { return axes().layout(); }
    [[nodiscard]] Form form() const { return {tensor.shape, axes(), tensor.dtype()}; }
};

} // namespace ti
