#pragma once

#include "core/meaning/basis.hpp"
#include "core/meaning/targets/box_format.hpp"

#include <span>
#include <vector>

namespace ti {

/// Numbers that were normalized by the wrong size reach a few times 1. Those in pixels never all stay so small.
constexpr double kLargestNormalized = 4;

[[nodiscard]] inline bool couldBeNormalized(const BoxNumbers& numbers) {
    return !(std::ranges::max(numbers) > kLargestNormalized);
}

/// These stand in for an image that is not at hand. No box in pixels leaves the first. Normalized boxes fit any
/// image alike, and the second only says how far rounding may take them.
constexpr Sides kBoundlessImage{1e9, 1e9};
constexpr Sides kUsualImage{224, 224};

struct BoxesOfImage {
    Sides image;
    std::vector<BoxNumbers> boxes; ///< Without rows of padding.
};

struct BoxReading {
    BoxFormat format; ///< The likeliest one, if the boxes do not decide it.
    bool decided = false;
    Basis basis = Basis::Inferred;
    /// Whether nearly all boxes are well formed and inside their image in this format.
    bool fits = false;
    /// The format that the boxes fit, where they do not fit the one that is stated.
    std::optional<BoxFormat> fitting;

    /// What becomes of an inferred reading once a format is stated.
    [[nodiscard]] BoxReading overriddenBy(BoxFormat stated, Basis how, std::span<const BoxesOfImage> images) const;
};

/// Judges the format from all the boxes of a sample together.
[[nodiscard]] BoxReading readBoxFormat(std::span<const BoxesOfImage> images);
/// The share of the boxes that are crossed or leave their image when read in `format`; 0 if there are none.
[[nodiscard]] double misfitOf(BoxFormat format, std::span<const BoxesOfImage> images);

/// Whether boxes that are read as `corners` look as a flip leaves them if it does not swap their two corners: along
/// each axis, either all of an image's boxes are crossed or none is.
[[nodiscard]] bool lookFlipped(BoxFormat corners, std::span<const BoxesOfImage> images);

} // namespace ti
