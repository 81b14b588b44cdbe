#pragma once

#include "core/tensor/image_view.hpp"

namespace ti {

/// How well a mask's outlines lie on its image's edges, as it is or once it is moved.
class OutlineFit {
public:
    /// Images are judged at this size, at which an outline that was drawn a few pixels loose still lies on its edge.
    static constexpr Index kSide = 96;

    struct Move {

        Index right = 0; ///< In cells of `step` pixels.
        Index down = 0;
    };

    /// `ids` is one plane that covers the image, at any size.
    OutlineFit(const ImageView& image, const ImageView& ids);

    [[nodiscard]] Index step() const { return m_step; }
    /// Whether the mask has enough outline to say anything.
    [[nodiscard]] bool canTell() const;
    /// Whether the outlines nearly all run along rows and columns, as those of holes to inpaint or of patches to hide
    /// do. Such a mask is not meant to follow anything.
    [[nodiscard]] bool isRuled() const { return m_isRuled; }
    /// The edge strength under the outlines against that a few cells away, in standard deviations of the latter:
    /// about 0 for an unrelated mask.
    [[nodiscard]] double peakAt(Move move) const;
    /// The shift of up to a quarter of the image at which the edges are strongest.
    [[nodiscard]] Move bestShift() const;

private:
    /// Between a cell and the one to its right, or below it.
    struct Crossing {
        Index x;
        Index y;
        bool downwards;
    };

    [[nodiscard]] double strengthAt(Move move) const;

    Index m_step;
    Index m_width;
    Index m_height;
    std::array<std::vector<float>, 2> m_edges; ///< To the right, and downwards.
    std::vector<Crossing> m_outline;
    bool m_isRuled = false;
};

} // namespace ti
