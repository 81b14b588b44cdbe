#include "core/model/layers/model_comparison.hpp"

#include "core/base/printable.hpp"
#include "core/model/layers/first_divergence.hpp"

namespace ti {
namespace {

ComparedLayer comparedLayerOf(const LayerPairing& pairing, Index inB, std::optional<Index> inA) {
    const Activation& own = pairing.b.layers[inB];
    ComparedLayer layer{.nameInB = printable(own.name),
                        .op = printable(own.op()),
                        .b = own.values,
                        .leastSqnr = pairing.leastSqnrOf(inB)};
    if (!inA)
        return layer;
    const Activation& other = pairing.a.layers[*inA];
    layer.nameInA = printable(other.name);
    layer.a = other.values;
    const std::optional<Filters> filtersOfA = filtersBefore(pairing.a, *inA);
    const std::optional<Filters> filtersOfB = filtersBefore(pairing.b, inB);
    if (filtersOfA && filtersOfB)
        layer.filters = {*filtersOfA, *filtersOfB};
    if (layer.a.size() != layer.b.size())
        return layer;
    const std::optional<LayerMatch>& known = pairing.matches[inB];
    const LayerMatch match = known && known->inA == *inA ? *known : matchWith(*inA, layer.a, layer.b);
    layer.move = match.move;
    layer.error = match.error;
    return layer;
}

/// A quantized model has most layers twice, before and after their rounding. Only the second is listed.
bool isRepeatedByNext(const LayerPairing& pairing, Index inB) {
    const std::vector<Index>& children = pairing.b.layers[inB].children;
    if (children.size() != 1 || pairing.b.layers[children[0]].op() != "DequantizeLinear")
        return false;
    const std::optional<LayerMatch>& next = pairing.matches[children[0]];
    return next && next->inA == pairing.matches[inB].value().inA;
}

LayerExplanation withName(LayerExplanation explanation, const std::string& layer) {
    constexpr std::string_view kPlaceholder = "{layer}";
    explanation.title.replace(explanation.title.find(kPlaceholder), kPlaceholder.size(), layer);
    return explanation;
}

} // namespace

Index ModelComparison::layerToShow() const {
    const auto sqnrIfSound = [](const ComparedLayer& layer) {
        return layer.state == ComparedLayer::State::Sound ? layer.error.value().sqnr : kInfinity;
    };
    return diverging.value_or(std::ranges::min_element(layers, {}, sqnrIfSound) - layers.begin());
}

void compareLayers(ModelComparison& comparison, const Activations& a, const Activations& b, const Control& control) {
    const LayerPairing pairing(a, b, control);
    comparison.precision = pairing.precision;
    if (!pairing.areRelated())
        return;
    const auto [divergence, isHidden, isAmplified] = judgeLayers(pairing, comparison.proportions);
    std::vector<bool> isListed(a.layers.size());
    for (Index inB = 0; inB < std::ssize(b.layers); ++inB) {
        const std::optional<LayerMatch>& match = pairing.matches[inB];
        const bool isInput = b.hasGraph() && inB == 0;
        const bool hasOwnPartner = match && (pairing.isSound[inB] || !pairing.isReproduced[match->inA]);
        if (divergence && divergence->inB == inB) {
            comparison.diverging = std::ssize(comparison.layers);
            ComparedLayer& layer = comparison.layers.emplace_back(comparedLayerOf(pairing, inB, divergence->inA));
            layer.state = ComparedLayer::State::Diverges;
            comparison.explanation = withName(divergence->explanation, layer.name());
        } else if (isHidden[inB]) {
            ++comparison.hiddenInB;
        } else if (hasOwnPartner && !isInput && !isRepeatedByNext(pairing, inB)) {
            const std::optional<Index> inA = pairing.isSound[inB] ? match.value().inA : pairing.counterpartOf(inB);
            ComparedLayer& layer = comparison.layers.emplace_back(comparedLayerOf(pairing, inB, inA));
            const bool inheritsError = divergence && pairing.sqnrOf(inB) < pairing.precision.floor;
            layer.state =
                pairing.isSound[inB] && !inheritsError ? ComparedLayer::State::Sound : ComparedLayer::State::Other;
        }
        if (!divergence && isAmplified[inB] && b.layers[inB].isOutput)
            comparison.notes.push_back(fmt::format(
                "The output {} differs, but it follows a sigmoid, a softmax or a top-k, which amplify rounding.",
                printable(b.layers[inB].name)));
        if (match)
            isListed[match->inA] = true;
    }
    if (divergence || comparison.layers.empty())
        return;
    comparison.hiddenInA = std::ranges::count(isListed, false);
    const auto isEqual = [](const ComparedLayer& layer) { return layer.error && layer.error->largest == 0; };
    const bool isIdentical =
        comparison.hiddenInA + comparison.hiddenInB == 0 && std::ranges::all_of(comparison.layers, isEqual);
    comparison.verdict = isIdentical ? CompareVerdict::Identical : CompareVerdict::Close;
}

} // namespace ti
