#pragma once

#include "core/model/layers/layer_divergence.hpp"
#include "core/model/layers/layer_pairing.hpp"

namespace ti {

/// Says why a layer of B differs from its counterpart in A, although their inputs agree: by their operators, weights or
/// attributes. The result may blame a layer just before it that A does not show.
[[nodiscard]] LayerDivergence explainDivergenceAt(const LayerPairing& pairing, Index inB, std::optional<Index> inA,
                                                  double proportions);

/// Whether the two nodes are one operator with the same attributes, as far as their formats show them.
[[nodiscard]] bool areSameOperation(const LayerPairing& pairing, Index inA, Index inB);

} // namespace ti
