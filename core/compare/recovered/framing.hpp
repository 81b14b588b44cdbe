#pragma once

#include "core/compare/chain/geometry.hpp"

namespace ti {

/// The rule behind the sizes of one picture's resize, crop and padding, as a person would have stated it. Each rule is
/// only chosen if it gives those very sizes.
struct Framing {
    enum class Sizing : std::uint8_t {
        None,
        Fixed,     ///< To one height and width, whatever the picture's.
        ShortSide, ///< The shorter side to `side`, and the other in proportion.
        Factor,    ///< The same by one factor, which OpenCV is given instead of sizes.
        Fit,       ///< As large as fits the frame.
    };
    /// Where a crop or a padded picture lies.
    enum class Placing : std::uint8_t {
        None,
        Centre,        ///< With an odd pixel at the end.
        RoundedCentre, ///< With half pixels rounded to even, as torchvision crops.
        Start,
        Fixed,
    };

    Rect source; ///< The part of the picture that is resized.
    Placing ofSource = Placing::None;
    Sizing sizing = Sizing::None;
    bool roundsDown = false; ///< How the side that follows in proportion becomes whole.
    Rect resized;
    Rect crop; ///< Of the resized picture.
    Placing ofCrop = Placing::None;
    bool centreEitherWay = false; ///< Both ways of centring give `crop`.
    Rect frame;
    Rect place; ///< Of the picture in the padded frame.
    Placing inFrame = Placing::None;

    /// `picture` is the source's bounds, once turned.
    [[nodiscard]] static Framing of(const Geometry& geometry, const Rect& picture);

    [[nodiscard]] Index side() const { return std::min(resized.width, resized.height); }
};

} // namespace ti
