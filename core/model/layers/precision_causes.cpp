#include "core/model/layers/precision_causes.hpp"

#include "core/base/number_text.hpp"

#include <nlohmann/json.hpp>

namespace ti {
namespace {

/// The option of ONNX Runtime's quantizer that leaves a tensor in float. It has to list the node that makes the tensor
/// and all that take it. Empty unless they all have names.
std::string optionToKeepInFloat(const Activations& model, Index dequantized) {
    const Activation& layer = model.layers[dequantized];
    if (layer.op() != "DequantizeLinear")
        return "";
    std::vector<Index> neighbours = layer.parents;
    neighbours.insert(neighbours.end(), layer.children.begin(), layer.children.end());
    nlohmann::json names = nlohmann::json::array();
    for (const Index neighbour : neighbours) {
        const GraphNode* node = model.layers[neighbour].node;
        if (node == nullptr || node->name.empty())
            return "";
        names.push_back(node->name);
    }
    // A JSON list of strings is a Python list too.
    return "nodes_to_exclude=" + names.dump(-1, ' ', true, nlohmann::json::error_handler_t::replace);
}

bool isAllFinite(const Activation& layer) {
    return std::ranges::all_of(floatsOf(layer.values), [](float value) { return std::isfinite(value); });
}

std::optional<LayerDivergence> findOverflowAt(const LayerPairing& pairing, Index inB) {
    const Activation& layer = pairing.b.layers[inB];
    const std::span<const float> values = floatsOf(layer.values);
    const std::optional<LayerMatch>& match = pairing.matches[inB];
    // An attention mask holds minus infinity on purpose, and then A has it too or does not show it.
    const auto overflows =
        std::ranges::count_if(values, [&](float value) { return std::isinf(value) && (value > 0 || match); });
    const auto isFiniteParent = [&](Index parent) { return isAllFinite(pairing.b.layers[parent]); };
    if (!layer.isFloat16 || overflows == 0 || !std::ranges::all_of(layer.parents, isFiniteParent))
        return std::nullopt;
    const std::optional<Index> inA = match ? match->inA : pairing.counterpartOf(inB);
    if (inA && !isAllFinite(pairing.a.layers[*inA]))
        return std::nullopt;
    std::string reach;
    if (inA) {
        const auto [lowest, highest] = std::ranges::minmax(floatsOf(pairing.a.layers[*inA].values));
        reach = fmt::format(", and A reaches {} here", numberText(std::round(std::max(highest, -lowest))));
    }
    const double share = static_cast<double>(overflows) / static_cast<double>(values.size());
    return LayerDivergence{
        inB,
        inA,
        {LayerCause::Overflow, "{layer} overflows float16",
         fmt::format("Float16 ends at 65504{}, so {} of B's values are infinite.", reach, percentText(share)),
         "Keep this layer in float32, and the next ones until the values are small again."}};
}

/// Quantizers leave a ReLU or a ReLU6 to the ends of the range, so those cut nothing off.
std::vector<float> afterFusedActivation(const Tensor& before, const QuantizedRange& range) {
    constexpr float kRelu6 = 6;
    std::vector<float> values(floatsOf(before).begin(), floatsOf(before).end());
    for (float& value : values) {
        value = range.low == 0 ? std::max(value, 0.F) : value;
        value = std::abs(range.high - kRelu6) < range.step ? std::min(value, kRelu6) : value;
    }
    return values;
}

Index afterFusedRelu(const LayerPairing& pairing, Index inA) {
    const std::vector<Index>& next = pairing.a.layers[inA].children;
    const bool isFused = next.size() == 1 && pairing.a.layers[next[0]].op() == "Relu" && !pairing.isReproduced[next[0]];
    return isFused ? next[0] : inA;
}

/// Nothing unless quantizing `real` gives what B has, and loses too much of it.
std::optional<LayerExplanation> explainByRange(const LayerPairing& pairing, Index inB, std::span<const float> real,
                                               std::span<const float> own) {
    const QuantizedRange& range = pairing.b.layers[inB].range.value();
    std::vector<float> quantized;
    std::vector<float> clipped;
    double outside = 0;
    for (const float value : real) {
        quantized.push_back(static_cast<float>(range.nearestTo(value)));
        clipped.push_back(static_cast<float>(std::clamp<double>(value, range.low, range.high)));
        outside += value != clipped.back() ? 1 : 0;
    }
    // The noise of earlier layers moves values across the steps of a coarse range.
    constexpr double kLeastGain = 3;
    const double kept = errorBetween(real, quantized).sqnr;
    if (kept >= pairing.leastSqnrOf(inB) + kLeastGain || errorBetween(quantized, own).sqnr < kept + kLeastGain)
        return std::nullopt;
    const auto [lowest, highest] = std::ranges::minmax(real);
    const std::string both =
        fmt::format("It runs from {} to {}, and the values here run from {} to {}", numberText(range.low, 3),
                    numberText(range.high, 3), numberText(lowest, 3), numberText(highest, 3));
    LayerExplanation explanation{
        .cause = LayerCause::QuantizationRange,
        .action = "Calibrate again on input that is prepared as in deployment, or keep this layer in float."};
    if (errorBetween(real, clipped).sqnr < kept + kLeastGain) {
        explanation.title = "The quantization range of {layer} is too narrow";
        explanation.detail = fmt::format("{}, so {} of them are cut off.", both,
                                         percentText(outside / static_cast<double>(real.size())));
    } else {
        explanation.title = "The quantization range of {layer} is too wide";
        explanation.detail = fmt::format("{}, so they are rounded to steps of {}.", both, numberText(range.step, 3));
    }
    return explanation;
}

std::optional<LayerDivergence> findLossyRangeAt(const LayerPairing& pairing, Index inB) {
    const Activation& layer = pairing.b.layers[inB];
    if (!layer.range)
        return std::nullopt;
    std::optional<Index> inA = layer.node == nullptr ? 0 : pairing.counterpartOf(inB);
    std::optional<LayerExplanation> explanation;
    if (layer.requantizes() && layer.parents.size() == 1) {
        const Index parent = layer.parents[0];
        if (const Tensor& before = pairing.b.layers[parent].values; before.shape == layer.values.shape)
            explanation =
                explainByRange(pairing, inB, afterFusedActivation(before, *layer.range), floatsOf(layer.values));
        if (const std::optional<LayerMatch>& ofParent = pairing.matches[parent]; !inA && ofParent)
            inA = ofParent->inA;
    }
    if (inA && layer.range->low == 0)
        inA = afterFusedRelu(pairing, *inA);
    if (const Tensor* real = inA ? &pairing.a.layers[*inA].values : nullptr;
        !explanation && real != nullptr && real->size() == layer.values.size()) {
        const Tensor own = alignedWith(real->shape, layer.values, matchWith(*inA, *real, layer.values).move);
        explanation = explainByRange(pairing, inB, floatsOf(*real), floatsOf(own));
    }
    if (!explanation)
        return std::nullopt;
    explanation->code = optionToKeepInFloat(pairing.b, inB);
    return LayerDivergence{inB, inA, *explanation};
}

} // namespace

std::optional<LayerDivergence> lossOfPrecisionAt(const LayerPairing& pairing, Index inB) {
    std::optional<LayerDivergence> overflow = findOverflowAt(pairing, inB);
    return overflow ? overflow : findLossyRangeAt(pairing, inB);
}

} // namespace ti
