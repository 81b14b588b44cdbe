#include "core/model/layers/other_outputs.hpp"

#include "core/base/printable.hpp"
#include "core/model/layers/amplifiers.hpp"

namespace ti {
namespace {

std::vector<Index> outputsOf(const Activations& model) {
    std::vector<Index> outputs = countingUp(std::ssize(model.layers));
    std::erase_if(outputs, [&](Index layer) { return !model.layers[layer].isOutput; });
    return outputs;
}

bool haveSameValues(const LayerPairing& pairing, Index inA, Index inB) {
    if (pairing.isSound[inB] && pairing.matches[inB].value().inA == inA)
        return true;
    // Its match may be an earlier layer with the same values.
    const Tensor& a = pairing.a.layers[inA].values;
    const Tensor& b = pairing.b.layers[inB].values;
    return a.size() == b.size() && matchWith(inA, a, b).error.sqnr >= pairing.leastSqnrOf(inB);
}

std::vector<float> sortedValuesOf(const Activations& model, const std::vector<Index>& layers) {
    std::vector<float> values;
    for (const Index layer : layers)
        std::ranges::copy_if(floatsOf(model.layers[layer].values), std::back_inserter(values),
                             [](float value) { return !std::isnan(value); });
    std::ranges::sort(values);
    return values;
}

bool areRearranged(const LayerPairing& pairing, const std::vector<Index>& inA, const std::vector<Index>& inB) {
    const std::vector<float> ofA = sortedValuesOf(pairing.a, inA);
    const std::vector<float> ofB = sortedValuesOf(pairing.b, inB);
    return !ofA.empty() && ofA.size() == ofB.size() && errorBetween(ofA, ofB).sqnr >= pairing.precision.floor;
}

/// The first layer on the way to `output` that comes after all those that agree.
Index firstOwnStepTo(const Activations& model, Index output, const std::vector<bool>& agrees) {
    Index layer = output;
    for (;;) {
        const std::vector<Index>& parents = model.layers[layer].parents;
        const auto other = std::ranges::find_if(parents, [&](Index parent) { return !agrees[parent]; });
        if (other == parents.end())
            return layer;
        layer = *other;
    }
}

} // namespace

bool selectSameValues(const LayerPairing& pairing) {
    return pairing.precision == kFloat32Precision && std::ranges::any_of(pairing.b.layers, selectsByValues) &&
           areRearranged(pairing, outputsOf(pairing.a), outputsOf(pairing.b));
}

std::optional<LayerDivergence> findOtherOutputs(const LayerPairing& pairing, const std::vector<bool>& isExcused) {
    const std::vector<Index> outputsOfA = outputsOf(pairing.a);
    std::vector<Index> onlyInA = outputsOfA;
    std::vector<Index> onlyInB;
    for (const Index inB : outputsOf(pairing.b)) {
        const auto isSame = [&](Index inA) { return haveSameValues(pairing, inA, inB); };
        std::erase_if(onlyInA, isSame);
        if (!isExcused[inB] && std::ranges::none_of(outputsOfA, isSame))
            onlyInB.push_back(inB);
    }
    if (onlyInA.empty() || onlyInB.empty())
        return std::nullopt;
    if (areRearranged(pairing, onlyInA, onlyInB))
        return std::nullopt;

    const std::string outputOfA = printable(pairing.a.layers[onlyInA[0]].name);
    const std::string action = "End both models with the same step, or do the missing one outside the model.";
    if (const Index last = onlyInB[0]; pairing.isSound[last]) {
        const Activation& next = pairing.a.layers[firstOwnStepTo(pairing.a, onlyInA[0], pairing.isReproduced)];
        return LayerDivergence{last,
                               pairing.matches[last].value().inA,
                               {LayerCause::Operator, "B ends too early, at {layer}",
                                fmt::format("The models agree up to there, but A goes on with {} to its output {}.",
                                            printable(next.op()), outputOfA),
                                action}};
    }
    const Index extra = firstOwnStepTo(pairing.b, onlyInB[0], pairing.isSound);
    return LayerDivergence{
        extra,
        std::nullopt,
        {LayerCause::Operator, "B goes on after A's output, with {layer}",
         fmt::format("The models agree up to A's output {}. B's further steps start with {}, and change its values.",
                     outputOfA, printable(pairing.b.layers[extra].op())),
         action}};
}

} // namespace ti
