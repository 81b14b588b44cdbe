#include "core/model/layers/first_divergence.hpp"

#include "core/base/number_text.hpp"
#include "core/model/layers/amplifiers.hpp"
#include "core/model/layers/graph_causes.hpp"
#include "core/model/layers/other_outputs.hpp"
#include "core/model/layers/precision_causes.hpp"
#include "core/model/layers/value_relations.hpp"

#include <set>

namespace ti {
namespace {

class LayerJudge {
public:
    LayerJudge(const LayerPairing& pairing, double proportions)
        : m_pairing(pairing), m_layers(pairing.b.layers), m_proportions(proportions),
          m_givesSameDetections(selectSameValues(pairing)), m_followsSelection(m_layers.size()) {
        m_result.isHidden.resize(m_layers.size());
        m_result.isAmplified.resize(m_layers.size());
    }

    LayerJudgement judge() && {
        for (Index layer = 0; layer < std::ssize(m_layers) && !m_result.divergence; ++layer)
            if (!m_pairing.isSound[layer])
                judgeUnsound(layer);
        if (!m_result.divergence)
            m_result.divergence = findBuildUp();
        if (!m_result.divergence && m_pairing.a.hasGraph())
            m_result.divergence = findOtherOutputs(m_pairing, m_result.isAmplified);
        return std::move(m_result);
    }

private:
    void judgeUnsound(Index layer) {
        m_result.divergence = lossOfPrecisionAt(m_pairing, layer);
        if (m_result.divergence)
            return;
        const std::optional<Index> inA = m_pairing.counterpartOf(layer);
        m_followsSelection[layer] = followsSelection(layer, inA);
        m_result.isAmplified[layer] = m_followsSelection[layer] || followsSteepFunction(layer, inA);
        if (m_result.isAmplified[layer])
            return;
        m_result.isHidden[layer] = agreesAgain(layer, inA) || (!inA && comesAfterA(layer)) || isPostprocessing(inA);
        if (m_result.isHidden[layer])
            return;
        if (m_pairing.worstBefore[layer] < m_pairing.precision.floor)
            m_result.divergence = buildUpTo(layer);
        else if (const auto [shown, counterpart] = firstShownFrom(layer);
                 shown == layer || !(isLossy(shown) || followsSteepFunction(shown, counterpart)))
            m_result.divergence = explainDivergenceAt(m_pairing, shown, counterpart, m_proportions);
        else
            m_result.isHidden[layer] = true;
    }

    /// A range that loses the values makes the layer before it look harmed, if A does not show that one.
    [[nodiscard]] bool isLossy(Index layer) const { return lossOfPrecisionAt(m_pairing, layer).has_value(); }

    [[nodiscard]] bool hasParentIn(Index layer, const std::vector<bool>& marked) const {
        return std::ranges::any_of(m_layers[layer].parents, [&](Index parent) { return marked[parent]; });
    }

    [[nodiscard]] bool followsSelection(Index layer, std::optional<Index> inA) const {
        return hasParentIn(layer, m_followsSelection) ||
               (inA && selectsByValues(m_layers[layer]) && areSameOperation(m_pairing, *inA, layer));
    }

    /// The rounding of float32 is too fine for that. The next layer with weights is judged again.
    [[nodiscard]] bool followsSteepFunction(Index layer, std::optional<Index> inA) const {
        if (m_pairing.precision == kFloat32Precision || m_pairing.b.weightsOf(m_layers[layer].node) != nullptr)
            return false;
        return hasParentIn(layer, m_result.isAmplified) ||
               (inA && comesFromSteepFunction(m_pairing.b, layer) && comeFromSameOperation(m_pairing, *inA, layer));
    }

    /// Whether a later layer shows that this one was right. One that A has too must be followed by an agreement as good
    /// as before it, since a residual sum dilutes any error.
    [[nodiscard]] bool agreesAgain(Index layer, std::optional<Index> inA) const {
        if (!m_pairing.b.hasGraph())
            return !m_pairing.isByName && nextSavedAgrees(layer, inA);
        const Activation& own = m_layers[layer];
        const bool isEvident = inA && isShownByA(layer, *inA);
        const double least = isEvident ? m_pairing.worstBefore[layer] - m_pairing.precision.fall
                                       : -std::numeric_limits<double>::infinity();
        bool reachesOutput = own.isOutput;
        std::set<Index> open(own.children.begin(), own.children.end());
        while (!open.empty()) {
            const Index next = open.extract(open.begin()).value();
            const bool isTelling = m_pairing.isSound[next] && !(isEvident && hidesError(next, layer));
            if (isTelling && m_pairing.sqnrOf(next) >= least)
                return true;
            reachesOutput = reachesOutput || m_layers[next].isOutput;
            // A slice may hold just the part of a concatenation that is right.
            const bool mayDrop = m_layers[next].op() == "Concat" && isEvident;
            if (!m_pairing.isSound[next] && !mayDrop)
                open.insert(m_layers[next].children.begin(), m_layers[next].children.end());
        }
        return !inA && !reachesOutput; // It is used only for its shape, or inside an If.
    }

    [[nodiscard]] bool isShownByA(Index layer, Index inA) const {
        // Float16 has hardly a digit left for the values of a dead layer, which does no harm.
        constexpr float kLargestDeadValue = 1e-6F;
        const Activation& other = m_pairing.a.layers[inA];
        if (std::ranges::all_of(floatsOf(other.values),
                                [](float value) { return std::abs(value) < kLargestDeadValue; }))
            return false;
        // A module of several steps may resemble any of B's, as anchors resemble decoded boxes.
        const bool isSameStep = m_pairing.matches[layer] && !other.isCompound();
        return isSameStep || m_pairing.b.weightsOf(m_layers[layer].node) != nullptr;
    }

    /// A constant agrees in any case, and so does a residual sum whose branch is dead. A global average in 8 bits evens
    /// the noise out.
    [[nodiscard]] bool hidesError(Index later, Index earlier) const {
        constexpr Index kFewestAveraged = 256;
        const LayerMatch& match = m_pairing.matches[later].value();
        const auto hasSameValues = [&](Index other) {
            return m_pairing.isSound[other] && m_pairing.matches[other].value().inA == match.inA;
        };
        const bool isAverage = m_layers[later].values.size() * kFewestAveraged <= m_layers[earlier].values.size();
        return match.isConstant || std::ranges::any_of(countingUp(earlier), hasSameValues) ||
               (isAverage && m_pairing.precision == kInt8Precision);
    }

    /// The next saved layer may be on another branch. So it clears only a layer that A lacks, or shows one step apart.
    [[nodiscard]] bool nextSavedAgrees(Index layer, std::optional<Index> inA) const {
        constexpr Index kMostHiddenInRow = 3;
        const Index end = std::min(layer + 1 + (inA ? 1 : kMostHiddenInRow), std::ssize(m_layers));
        if (std::count(m_pairing.isSound.begin() + layer + 1, m_pairing.isSound.begin() + end, true) == 0)
            return false;
        if (!inA)
            return true;
        const Tensor& ofA = m_pairing.a.layers[*inA].values;
        const Tensor own = alignedWith(ofA.shape, m_layers[layer].values, m_pairing.matches[layer].value().move);
        return differByChannelLines(ofA, own, m_proportions) || differByFunction(ofA, own);
    }

    /// A module does not show how it decodes and sorts detections. If the results are the same, so were those steps.
    [[nodiscard]] bool isPostprocessing(std::optional<Index> inA) const {
        return m_givesSameDetections && (!inA || m_pairing.a.layers[*inA].isCompound());
    }

    /// What B does after it has computed all of A's outputs is judged as a whole, by `findOtherOutputs`.
    [[nodiscard]] bool comesAfterA(Index layer) const {
        for (Index inA = 0; inA < std::ssize(m_pairing.a.layers); ++inA)
            if (m_pairing.a.layers[inA].isOutput && !m_pairing.isReproduced[inA])
                return false;
        return layer > 0;
    }

    /// A Pad before a convolution, or a convolution before its BatchNorm, may be a step that A does not show.
    [[nodiscard]] std::pair<Index, std::optional<Index>> firstShownFrom(Index layer) const {
        constexpr int kMostSteps = 4;
        Index at = layer;
        for (int step = 0; step < kMostSteps && m_pairing.b.hasGraph(); ++step) {
            const std::optional<Index> inA = m_pairing.counterpartOf(at);
            const bool isLast = m_layers[at].children.empty();
            const bool isBeforeRange = !isLast && isLossy(m_layers[at].children[0]) && !isEvidentlyOther(at, inA);
            if (inA && !isBeforeRange)
                return {at, inA};
            if (isLast || isLossy(at))
                return {isLast ? layer : at, std::nullopt};
            at = m_layers[at].children[0];
        }
        return {layer, m_pairing.counterpartOf(layer)};
    }

    [[nodiscard]] bool isEvidentlyOther(Index layer, std::optional<Index> inA) const {
        return inA &&
               explainDivergenceAt(m_pairing, layer, inA, m_proportions).explanation.cause == LayerCause::Weights;
    }

    /// For a sound layer.
    [[nodiscard]] bool amplifies(Index layer) const {
        return selectsByValues(m_layers[layer]) || comesFromSteepFunction(m_pairing.b, layer) ||
               comesFromSteepFunction(m_pairing.a, m_pairing.matches[layer].value().inA);
    }

    /// Many small falls can ruin an output, though no single one is too large.
    [[nodiscard]] std::optional<LayerDivergence> findBuildUp() const {
        for (Index layer = 0; layer < std::ssize(m_layers); ++layer) {
            const bool isJudged = m_layers[layer].isOutput && m_pairing.isSound[layer] && !amplifies(layer);
            if (isJudged && m_pairing.sqnrOf(layer) < m_pairing.precision.floor)
                return buildUpTo(layer);
        }
        return std::nullopt;
    }

    [[nodiscard]] LayerDivergence buildUpTo(Index last) const {
        const auto fallAt = [&](Index layer) {
            const bool isJudged = m_pairing.isSound[layer] && !amplifies(layer);
            return isJudged ? m_pairing.worstBefore[layer] - m_pairing.sqnrOf(layer) : 0;
        };
        const Index steepest = std::ranges::max(countingUp(last + 1), {}, fallAt);
        const std::optional<LayerMatch>& match = m_pairing.matches[steepest];
        const bool isRounded = m_pairing.precision != kFloat32Precision;
        return {steepest,
                match ? std::optional(match->inA) : std::nullopt,
                {.title = "The error builds up, most of all at {layer}",
                 .detail =
                     fmt::format("No single layer fails, but the SQNR ends below the {} dB that {} explains. This "
                                 "layer loses the most, {} dB.",
                                 m_pairing.precision.floor, m_pairing.precision.name, numberText(fallAt(steepest), 2)),
                 .action = isRounded ? "Keep this layer in a higher precision, and compare again."
                                     : "Compare this layer's attributes and weights in the two models."}};
    }

    const LayerPairing& m_pairing;
    const std::vector<Activation>& m_layers;
    double m_proportions;
    bool m_givesSameDetections;
    std::vector<bool> m_followsSelection;
    LayerJudgement m_result;
};

} // namespace

LayerJudgement judgeLayers(const LayerPairing& pairing, double proportions) {
    return LayerJudge(pairing, proportions).judge();
}

} // namespace ti
