#pragma once

#include "core/model/layers/layer_divergence.hpp"
#include "core/model/layers/layer_pairing.hpp"

namespace ti {

/// Finds a float16 overflow or a quantization range that loses the values of one of B's layers. The layer alone proves
/// either, even if later layers agree again.
[[nodiscard]] std::optional<LayerDivergence> lossOfPrecisionAt(const LayerPairing& pairing, Index inB);

} // namespace ti
