#pragma once

#include "core/meaning/basis.hpp"
#include "core/meaning/targets/box_format.hpp"

#include <span>
#include <vector>

namespace ti {

/// Boxes that were normalized by the wrong size can reach a few times 1. Boxes in pixels are never all this small.
constexpr double kLargestNormalized = 4;

/// Placeholders for an unknown image size. Every box in pixels fits into the first. The second is for normalized boxes,
/// where the size only sets the rounding tolerance.
constexpr Sides kBoundlessImage{1e9, 1e9};
constexpr Sides kUsualImage{224, 224};

struct BoxesOfImage {
    Sides image;
    std::vector<BoxNumbers> boxes; ///< Without rows of padding.
};

struct BoxReading {
    BoxFormat format; ///< The likeliest format, if the boxes do not decide it.
    bool decided = false;
    Basis basis = Basis::Inferred;
    /// Whether nearly all boxes are well formed and inside their image in this format.
    bool fits = false;
    /// The format that the boxes fit, if they do not fit the stated format.
    std::optional<BoxFormat> fitting;

    /// Replaces this inferred reading with a stated format.
    [[nodiscard]] BoxReading overriddenBy(BoxFormat stated, Basis how, std::span<const BoxesOfImage> images) const;
};

/// Whether all the boxes are too small to be in pixels.
[[nodiscard]] bool areNormalized(std::span<const BoxesOfImage> images);
/// Judges the format from all the boxes of a sample together.
[[nodiscard]] BoxReading readBoxFormat(std::span<const BoxesOfImage> images);
/// The share of the boxes that are crossed or leave their image when read in `format`; 0 if there are none.
[[nodiscard]] double invalidShareOf(BoxFormat format, std::span<const BoxesOfImage> images);

/// Whether boxes in the format `corners` look as if they were flipped without swapping their two corners: along each
/// axis, either all of an image's boxes are crossed or none is.
[[nodiscard]] bool lookFlipped(BoxFormat corners, std::span<const BoxesOfImage> images);

} // namespace ti
