#pragma once

#include "core/tensor/image_view.hpp"

namespace ti {

/// How well a mask's outlines lie on its image's edges, as it is or once it is moved.
class OutlineFit {
public:
    /// Images are subsampled to this many cells a side, so an outline that is a few pixels off is still on its edge.
    static constexpr Index kSide = 96;
    /// `peakAt` gives 0 +- 1.2 for an unrelated mask, 2 to 6 for a loose one, and 5 to 15 for an exact one.
    static constexpr double kNoPeak = 2;
    static constexpr double kClearPeak = 3.5;
    /// Chance never gives this, even as the best of all shifts.
    static constexpr double kCertainPeak = 8;

    struct Shift {
        Index right = 0; ///< In cells of `step` pixels.
        Index down = 0;
    };

    /// `ids` is one plane that covers the image, at any size.
    OutlineFit(const ImageView& image, const ImageView& ids);

    [[nodiscard]] Index step() const { return m_step; }
    /// Whether the mask has enough outline to say anything.
    [[nodiscard]] bool hasEnoughOutline() const;
    /// Whether the outlines nearly all run along rows and columns, as those of holes to inpaint or of patches to hide
    /// do. Such a mask is not meant to follow anything.
    [[nodiscard]] bool isRectilinear() const { return m_isRectilinear; }
    /// The z-score of the edge strength under the shifted outlines, against the strength a few cells away: about 0 for
    /// an unrelated mask.
    [[nodiscard]] double peakAt(Shift shift) const;
    /// The shift of up to a quarter of the image at which the edges are strongest.
    [[nodiscard]] Shift bestShift() const;

private:
    /// A point of the outline, between a cell and the cell to its right or below it.
    struct Crossing {
        Index x;
        Index y;
        bool downwards;
    };

    [[nodiscard]] double strengthAt(Shift shift) const;

    Index m_step;
    Index m_width;
    Index m_height;
    std::array<std::vector<float>, 2> m_edges; ///< To the right, and downwards.
    std::vector<Crossing> m_outline;
    bool m_isRectilinear = false;
};

} // namespace ti
