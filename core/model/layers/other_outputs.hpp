#pragma once

#include "core/model/layers/layer_divergence.hpp"
#include "core/model/layers/layer_pairing.hpp"

namespace ti {

/// Where all common layers agree, one model may still go on after the other ends, as with a second softmax. Nothing if
/// that only rearranges the values, or if one model just has more outputs. `isExcused` marks layers of B.
[[nodiscard]] std::optional<LayerDivergence> findOtherOutputs(const LayerPairing& pairing,
                                                              const std::vector<bool>& isExcused);

/// Whether B has a top-k, and the outputs are the same apart from their order. Only float32 is precise enough to tell.
[[nodiscard]] bool selectSameValues(const LayerPairing& pairing);

} // namespace ti
