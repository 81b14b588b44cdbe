#pragma once

#include "core/compare/chain/geometry.hpp"

namespace ti {

/// The rule behind the sizes of one image's resize, crop and padding, as a person would have stated it. Each rule is
/// only chosen if it gives those very sizes.
struct Framing {
    enum class Sizing : std::uint8_t {
        None,
        Fixed,     ///< To one height and width, whatever the image's.
        ShortSide, ///< The shorter side to `side`, and the other in proportion.
        Factor,    ///< The same by one factor, which OpenCV is given instead of sizes.
        Fit,       ///< As large as fits the frame.
    };
    /// Where a crop or a padded image lies.
    enum class Placing : std::uint8_t {
        None,
        Centre,        ///< With an odd pixel at the end.
        RoundedCentre, ///< With half pixels rounded to even, as torchvision crops.
        Start,
        Fixed,
    };

    Rect source; ///< The part of the image that is resized.
    Placing ofSource = Placing::None;
    Sizing sizing = Sizing::None;
    bool roundsDown = false; ///< How the side that follows in proportion becomes whole.
    Rect resized;
    Rect crop; ///< Of the resized image.
    Placing ofCrop = Placing::None;
    bool centreEitherWay = false; ///< Both ways of centring give `crop`.
    Rect frame;
    Rect place; ///< Of the image in the padded frame.
    Placing inFrame = Placing::None;

    /// `image` is the source's bounds, once turned.
    [[nodiscard]] static Framing of(const Geometry& geometry, const Rect& image);

    [[nodiscard]] Index side() const { return std::min(resized.width, resized.height); }
};

} // namespace ti
