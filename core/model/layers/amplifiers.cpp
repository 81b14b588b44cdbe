#include "core/model/layers/amplifiers.hpp"

#include "core/model/layers/graph_causes.hpp"

namespace ti {
namespace {

/// Goes back through the steps that only move values.
Index originOf(const Activations& model, Index layer) {
    constexpr std::array<std::string_view, 5> kMoving{"Split", "Slice", "Reshape", "Transpose", "Concat"};
    const auto movesValues = [&](const Activation& one) {
        return one.requantizes() || std::ranges::count(kMoving, one.op()) > 0;
    };
    while (movesValues(model.layers[layer]) && !model.layers[layer].parents.empty())
        layer = model.layers[layer].parents.back();
    return layer;
}

} // namespace

bool selectsByValues(const Activation& layer) {
    const std::string op = layer.op();
    return op == "TopK" || op == "ArgMax" || (op.starts_with("Gather") && layer.parents.size() > 1);
}

bool comesFromSteepFunction(const Activations& model, Index layer) {
    constexpr std::array<std::string_view, 4> kSteep{"Sigmoid", "Softmax", "Exp", "Log"};
    return std::ranges::count(kSteep, model.layers[originOf(model, layer)].op()) > 0;
}

bool comeFromSameOperation(const LayerPairing& pairing, Index inA, Index inB) {
    return areSameOperation(pairing, originOf(pairing.a, inA), originOf(pairing.b, inB));
}

} // namespace ti
