#pragma once

#include "core/dataset/copies/miniature.hpp"

namespace ti {

struct Flip {
    bool leftRight = false;
    bool topBottom = false;
};

/// What turns one image into a copy of another. Positions run from -1 to 1 across an image.
struct Alignment {
    Flip flip;
    /// The position x of the original is at `scale[0] * x + shift[0]` in the flipped copy, and y likewise.
    std::array<double, 2> scale{1, 1};
    std::array<double, 2> shift{};
    /// The original's grey is `gain * grey + offset` of the copy's.
    double gain = 1;
    double offset = 0;

    /// The share of a side that only one of the two shows.
    [[nodiscard]] double crop() const;
    /// Whether that is more than the rounding of a resize.
    [[nodiscard]] bool isCropped() const { return crop() >= 0.015; }
};

/// A first alignment, which rules out most candidates cheaply. Nothing if the two do not look alike under any.
[[nodiscard]] std::optional<Alignment> alignCoarsely(const GreySquare<Miniature::kCoarseSide>& original,
                                                     const GreySquare<Miniature::kCoarseSide>& copy, Flip flip);

/// Refines it. Nothing unless the fine detail then agrees, and no part of the image differs.
[[nodiscard]] std::optional<Alignment> verifyCopy(const Miniature& original, const Miniature& copy, Alignment coarse);

} // namespace ti
