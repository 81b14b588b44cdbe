#include "core/model/layers/layer_pairing.hpp"

#include "core/platform/parallel.hpp"

#include <set>

namespace ti {
namespace {

/// An exporter turns one module into this many operators at most, unless it is attention.
constexpr int kMostFusedSteps = 4;

std::multiset<Index> weightCountsOf(const Activations& model) {
    std::multiset<Index> counts;
    for (const GraphNode& node : model.graph->nodes)
        if (const StoredTensor* weights = model.weightsOf(&node))
            counts.insert(elementCount(weights->shape));
    return counts;
}

/// The layers of A that are not reproduced and come shortly after those that `inB` is computed from, nearest first.
std::vector<Index> unreproducedAfter(const LayerPairing& pairing, Index inB) {
    std::set<Index> inputs;
    std::vector<Index> level{inB};
    for (int step = 0; step < kMostFusedSteps; ++step)
        for (const Index layer : std::exchange(level, {}))
            for (const Index parent : pairing.b.layers[layer].parents)
                if (const std::optional<LayerMatch>& match = pairing.matches[parent]; match && pairing.isSound[parent])
                    inputs.insert(match->inA);
                else
                    level.push_back(parent);
    std::vector<Index> found;
    level.assign(inputs.begin(), inputs.end());
    for (int step = 0; step < kMostFusedSteps; ++step) {
        for (const Index layer : std::exchange(level, {}))
            std::ranges::copy_if(pairing.a.layers[layer].children, std::back_inserter(level),
                                 [&](Index child) { return !pairing.isReproduced[child]; });
        found.insert(found.end(), level.begin(), level.end());
    }
    return found;
}

/// Nothing unless both are files, whose entries have the same names and sizes.
std::optional<std::vector<std::optional<LayerMatch>>> matchByName(const Activations& a, const Activations& b,
                                                                  const Control& control) {
    if (a.hasGraph() || a.layers.size() != b.layers.size())
        return std::nullopt;
    std::vector<Index> namesakes;
    for (const Activation& own : b.layers) {
        const auto namesake = std::ranges::find(a.layers, own.name, &Activation::name);
        if (namesake == a.layers.end() || namesake->values.size() != own.values.size())
            return std::nullopt;
        namesakes.push_back(namesake - a.layers.begin());
    }
    std::vector<std::optional<LayerMatch>> matches(namesakes.size());
    parallelFor(std::ssize(matches), control, [&](Index inB) {
        matches[inB] = matchWith(namesakes[inB], a.layers[namesakes[inB]].values, b.layers[inB].values);
    });
    return matches;
}

/// For each layer of A, the layer of B that is nearest to it.
std::map<Index, Index> nearestInB(const LayerPairing& pairing) {
    std::map<Index, Index> nearest;
    for (Index inB = 0; inB < std::ssize(pairing.matches); ++inB)
        if (const std::optional<LayerMatch>& match = pairing.matches[inB])
            if (Index& best = nearest.try_emplace(match->inA, inB).first->second;
                pairing.sqnrOf(inB) > pairing.sqnrOf(best))
                best = inB;
    return nearest;
}

/// A sum before its ReLU, or the first step of a GELU, may be as near to a layer of A as rounding allows. But another
/// layer of B is much nearer to that one, and this is not merely its rounding.
bool isInnerStep(const LayerPairing& pairing, Index inB, Index nearest) {
    const Activation& own = pairing.b.layers[inB];
    const bool rounds = own.requantizes() || own.op() == "Cast";
    const auto isSound = [&](Index parent) { return pairing.isSound[parent]; };
    if (rounds && nearest < inB && std::ranges::all_of(own.parents, isSound))
        return false;
    return own.node != nullptr && pairing.sqnrOf(nearest) > pairing.sqnrOf(inB) + pairing.precision.fall / 2 &&
           pairing.sqnrOf(inB) < pairing.precision.best;
}

/// A residual sum correlates with the convolutions that it adds up, and in 8 bits that may pass for a match.
bool isSumMatchedToWeights(const LayerPairing& pairing, Index inB) {
    const Activation& own = pairing.b.layers[inB];
    const Activation& step = own.requantizes() && !own.parents.empty() ? pairing.b.layers[own.parents[0]] : own;
    const bool hasWeights = pairing.a.weightsOf(pairing.a.layers[pairing.matches[inB].value().inA].node) != nullptr;
    return hasWeights && step.op() == "Add" && step.parents.size() > 1 && pairing.sqnrOf(inB) < pairing.precision.floor;
}

} // namespace

LayerPairing::LayerPairing(const Activations& ofA, const Activations& ofB, const Control& control)
    : a(ofA), b(ofB), precision(coarserOf(a.precision, b.precision)), worstBefore(b.layers.size(), precision.best),
      isSound(b.layers.size()), isReproduced(a.layers.size()) {
    const auto byName = matchByName(a, b, control);
    isByName = byName.has_value();
    matches = byName ? *byName : matchLayers(a, b, control);
    const bool startWithInput = a.hasGraph() && b.hasGraph();
    if (startWithInput && !matches[0] && !b.layers[0].range) // It was resized, or is scaled otherwise for B.
        matches[0] = {.error = {.sqnr = precision.best}};
    const std::map<Index, Index> nearest = nearestInB(*this);
    for (Index number = 0; number < std::ssize(b.layers); ++number) {
        for (const Index parent : b.layers[number].parents)
            worstBefore[number] =
                std::min({worstBefore[number], worstBefore[parent], isSound[parent] ? sqnrOf(parent) : precision.best});
        const bool isPlainInput = startWithInput && number == 0 && !b.layers[0].range;
        const bool agrees =
            matches[number] && sqnrOf(number) >= leastSqnrOf(number) && !isSumMatchedToWeights(*this, number);
        isSound[number] =
            isPlainInput || (agrees && !isInnerStep(*this, number, nearest.at(matches[number].value().inA)));
        if (isPlainInput)
            matches[0].value().error.sqnr = std::numeric_limits<double>::infinity();
        if (isSound[number])
            isReproduced[matches[number].value().inA] = true;
    }
}

double LayerPairing::sqnrOf(Index inB) const {
    const std::optional<LayerMatch>& match = matches[inB];
    return match ? match->error.sqnr : -std::numeric_limits<double>::infinity();
}

std::optional<Index> LayerPairing::counterpartOf(Index inB) const {
    const Activation& own = b.layers[inB];
    // Wrong values may happen to be nearer to another layer than to their own.
    const auto namesake = std::ranges::find(a.layers, own.name, &Activation::name);
    if (const Index inA = namesake - a.layers.begin(); namesake != a.layers.end() && own.node != nullptr &&
                                                       namesake->op() == own.op() && !isReproduced[inA] && matches[inB])
        return inA;
    const std::optional<LayerMatch>& match = matches[inB];
    const std::optional<Index> nearest = match && !isReproduced[match->inA] ? std::optional(match->inA) : std::nullopt;
    if (own.node == nullptr || (nearest && !a.hasGraph()))
        return nearest;
    const StoredTensor* weights = b.weightsOf(own.node);
    const auto isAlike = [&](Index inA) {
        const Activation& other = a.layers[inA];
        const StoredTensor* otherWeights = a.weightsOf(other.node);
        if (weights != nullptr && otherWeights != nullptr)
            return elementCount(weights->shape) == elementCount(otherWeights->shape);
        return other.op() == own.op();
    };
    const std::vector<Index> candidates = unreproducedAfter(*this, inB);
    const auto found = std::ranges::find_if(candidates, isAlike);
    const bool isNearestInPlace = nearest && std::ranges::count(candidates, *nearest) > 0;
    return isNearestInPlace || found == candidates.end() ? nearest : std::optional(*found);
}

bool LayerPairing::areRelated() const {
    const std::multiset<Index> ofA = weightCountsOf(a);
    const std::multiset<Index> ofB = weightCountsOf(b);
    if (!a.hasGraph() || ofA.empty() != ofB.empty()) { // TorchScript shows no weights.
        const auto matched = std::ranges::count_if(matches, [](const auto& match) { return match.has_value(); });
        return std::ranges::count(isSound, true) >= 2 || 3 * matched >= std::ssize(matches);
    }
    // A layer after the first weights agrees only if those are the same.
    std::vector<bool> followsWeights(b.layers.size());
    for (std::size_t number = 0; number < b.layers.size(); ++number) {
        const Activation& layer = b.layers[number];
        followsWeights[number] =
            b.weightsOf(layer.node) != nullptr ||
            std::ranges::any_of(layer.parents, [&](Index parent) { return followsWeights[parent]; });
        if (followsWeights[number] && isSound[number] && layer.values.size() > 1)
            return true;
    }
    // Otherwise the very first layer may differ, in a network of the same architecture.
    constexpr double kLeastCommonShare = 0.8;
    std::vector<Index> common;
    std::ranges::set_intersection(ofA, ofB, std::back_inserter(common));
    return static_cast<double>(common.size()) >=
           kLeastCommonShare * static_cast<double>(std::max(ofA.size(), ofB.size()));
}

} // namespace ti
