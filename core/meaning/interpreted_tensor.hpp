#pragma once

#include "core/meaning/interpretation.hpp"
#include "core/tensor/image_view.hpp"

namespace ti {

/// A tensor together with its interpretation.
struct InterpretedTensor {
    Tensor tensor; ///< The other memory order is already applied, if the user chose that.
    Choices choices;
    Interpretation meaning;
    /// The items, if this is a list of images. They differ at most in height and width, and `tensor` is one of them.
    std::vector<Tensor> members;

    [[nodiscard]] static InterpretedTensor of(const Tensor& tensor, const Choices& choices = {});

    [[nodiscard]] const Axes& axes() const { return meaning.axes.value; }
    [[nodiscard]] Layout layout() const { return axes().layout(); }
    [[nodiscard]] Form form() const { return {tensor.shape, axes(), tensor.dtype()}; }
    [[nodiscard]] ImageView images() const;
    /// The tensor that contains an item.
    [[nodiscard]] const Tensor& holderOf(Index item) const { return members.empty() ? tensor : members[item]; }
    [[nodiscard]] std::span<const Tensor> holders() const { return members.empty() ? std::span(&tensor, 1) : members; }
};

} // namespace ti
