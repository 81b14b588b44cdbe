#pragma once

#include "core/base/control.hpp"
#include "core/model/evidence/beliefs.hpp"
#include "core/model/run/runner.hpp"

namespace ti {

/// How a running network bears changes to the scale and the centre of its input.
///
/// Training shows a network images of any contrast up to full, and none beyond. So its inner activations move
/// little while the scale rises to its own, and more once it is passed. Each figure compares two such steps by the
/// logarithm of how far they move the activations, measured against how far they lie apart between photos.
struct Steadiness {
    /// Above 0 if rising from -1..1 to standardized moves it more than rising to -1..1 did.
    double beyondSymmetric = 0;
    /// Above 0 if centring 0..1 moves it more than doubling does, as it would if it has never seen a negative value.
    double centringUnit = 0;
    /// Far below 0 if it hardly tells standardized photos apart, and does tell unscaled ones.
    double responseToSmall = 0;
    bool isAnyScale = false; ///< It gives the same for 0..1 as for centred pixels, and yet tells photos apart.
    bool fromInside = true;  ///< Otherwise only its outputs were seen, which say far less.
    Index photos = 0;

    /// `images` are RGB levels. Nothing if no input moves the network at all.
    [[nodiscard]] static std::optional<Steadiness> of(Runner& runner, std::span<const ImageView> images,
                                                      ChannelOrder order, const Control& control);

    [[nodiscard]] double likelihoodUnder(const InputGuess& guess) const;
    [[nodiscard]] std::string sentence() const;
};

} // namespace ti
