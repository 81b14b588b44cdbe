#pragma once

#include "core/tensor/tensor.hpp"

#include <array>

namespace ti {

/// An image squeezed into a square of grey values, whatever its proportions were.
template <int kSide>
using GreySquare = std::array<std::uint8_t, std::size_t{kSide} * kSide>;

/// The little that is needed of an image to tell whether another is a copy of it.
struct Miniature {
    static constexpr int kSide = 64;
    static constexpr int kCoarseSide = 16;
    static constexpr int kColourSide = 4;

    GreySquare<kSide> grey{};
    /// Red less green and blue less green, halved, for each cell of a coarse grid.
    std::array<std::int8_t, std::size_t{2} * kColourSide * kColourSide> colours{};
    bool isEnlarged = false; ///< The image has fewer pixels than this.

    /// `image` is packed, with height, width and 1 or 3 channels of 8 or 16 bits. The miniature is upright.
    [[nodiscard]] static Miniature of(const Tensor& image, int exifOrientation);
    [[nodiscard]] GreySquare<kCoarseSide> coarse() const;
};

} // namespace ti
