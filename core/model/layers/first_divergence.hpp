#pragma once

#include "core/model/layers/layer_divergence.hpp"
#include "core/model/layers/layer_pairing.hpp"

namespace ti {

struct LayerJudgement {
    std::optional<LayerDivergence> divergence;
    /// For each of B's layers: whether it is a step within a layer of A, which A does not show.
    std::vector<bool> isHidden;
    /// Whether it differs only because it, or a layer before it, amplifies rounding.
    std::vector<bool> isAmplified;
};

/// `proportions` is the input's width over its height.
[[nodiscard]] LayerJudgement judgeLayers(const LayerPairing& pairing, double proportions);

} // namespace ti
