#pragma once

#include "core/model/layers/layer_matches.hpp"

namespace ti {

/// Which of B's layers agree with A as well as the precision lets them. Layers are given by their numbers.
struct LayerPairing {
    const Activations& a;
    const Activations& b;
    Precision precision;
    bool isByName =
        false; ///< Two files with the same entries are paired by name, since those may be independent outputs.
    std::vector<std::optional<LayerMatch>> matches;
    std::vector<double> worstBefore; ///< The lowest SQNR among the sound layers that each of B's is computed from.
    std::vector<bool> isSound;
    std::vector<bool> isReproduced; ///< For each of A's layers: whether a sound layer of B has its values.

    LayerPairing(const Activations& ofA, const Activations& ofB, const Control& control);

    [[nodiscard]] double sqnrOf(Index inB) const;
    [[nodiscard]] double leastSqnrOf(Index inB) const { return precision.leastAfter(worstBefore[inB]); }
    /// The layer of A that an unsound layer stands for: one that B does not reproduce, at the same place in the graph.
    [[nodiscard]] std::optional<Index> counterpartOf(Index inB) const;
    /// False if the two are different networks, of which some layers match by chance.
    [[nodiscard]] bool areRelated() const;
};

} // namespace ti
