#pragma once

#include "core/base/control.hpp"
#include "core/model/evidence/beliefs.hpp"
#include "core/model/run/runner.hpp"

namespace ti {

/// How a network's activations react when the scale and the mean of its input change.
///
/// In training, a network sees images of any contrast up to the full range, and none beyond it. Its inner activations
/// therefore change little while the input scale rises to the training scale, and more beyond it. Each score compares
/// two changes of scaling by the logarithm of how much they change the activations, relative to how much the
/// activations differ between photos.
struct ScaleSensitivity {
    /// Above 0 if scaling up from -1..1 to standardized input changes the activations more than scaling up to -1..1.
    double beyondSymmetric = 0;
    /// Above 0 if centring 0..1 changes the activations more than doubling it, as for a network that has never seen
    /// negative input.
    double centringUnit = 0;
    /// Far below 0 if the network hardly distinguishes standardized photos, but does distinguish unscaled ones.
    double responseToSmall = 0;
    bool isAnyScale = false; ///< The network distinguishes photos, yet reacts the same to 0..1 as to centred pixels.
    bool fromInside = true;  ///< If false, only the outputs were seen, which are far weaker evidence.
    Index photos = 0;

    /// `images` are RGB from 0 to 255. Returns nothing if the activations do not depend on the photo.
    [[nodiscard]] static std::optional<ScaleSensitivity> of(Runner& runner, std::span<const ImageView> images,
                                                            ChannelOrder order, const Control& control);

    [[nodiscard]] double likelihoodUnder(const InputGuess& guess) const;
    [[nodiscard]] std::string sentence() const;
};

} // namespace ti
