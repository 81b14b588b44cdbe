#pragma once

#include "core/model/layers/layer_pairing.hpp"

/// Steps that make a large difference of a little rounding, even in a sound conversion.
namespace ti {

/// A top-k breaks ties the other way, and then all later layers work on other candidates.
[[nodiscard]] bool selectsByValues(const Activation& layer);
/// Whether the layer has the values of a sigmoid, a softmax or the like, whose scores of nearly 0 are rounded away.
[[nodiscard]] bool comesFromSteepFunction(const Activations& model, Index layer);
/// Whether both layers have the values of the same operation, though one model may slice before it and the other after.
[[nodiscard]] bool comeFromSameOperation(const LayerPairing& pairing, Index inA, Index inB);

} // namespace ti
