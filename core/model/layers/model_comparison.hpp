#pragma once

#include "core/compare/comparison.hpp"
#include "core/model/fit/predictions.hpp"
#include "core/model/layers/filters.hpp"
#include "core/model/layers/layer_divergence.hpp"
#include "core/model/layers/layer_matches.hpp"

namespace ti {

/// A layer of B with the layer of A that has its values, or that it should have.
struct ComparedLayer {
    enum class State : std::uint8_t { Sound, Diverges, Other };

    std::string nameInA; ///< Empty if A has no such layer.
    std::string nameInB;
    std::string op;
    Tensor a; ///< Empty if A has no such layer.
    Tensor b;
    ChannelMove move = ChannelMove::None;
    std::optional<LayerError> error; ///< Nothing if the sizes differ.
    double leastSqnr = 0;            ///< What the precision explains at this layer.
    State state = State::Other;
    std::optional<std::pair<Filters, Filters>> filters; ///< A's and B's, if both have some.

    /// A's name, since that is the model that the user wrote, or else B's.
    [[nodiscard]] const std::string& name() const { return nameInA.empty() ? nameInB : nameInA; }
    /// B's values in A's order and shape, if their sizes are the same.
    [[nodiscard]] Tensor alignedB() const { return error ? alignedWith(a.shape, b, move) : b; }
};

/// How often two models give the same best class, map or detections.
struct AnswerAgreement {
    Index inputs = 0;
    Index judged = 0; ///< The inputs for which both gave an answer of a known kind.
    Index same = 0;
    Predictions shown; ///< A's and B's, for the input whose layers are compared.
};

struct ModelComparison {
    std::string nameOfA;
    std::string nameOfB;
    CompareVerdict verdict = CompareVerdict::Different;
    Precision precision;
    std::vector<ComparedLayer> layers;           ///< In B's order.
    std::optional<Index> diverging;              ///< Among `layers`.
    std::optional<LayerExplanation> explanation; ///< Of that layer, with its name filled in.
    Index hiddenInB = 0;                         ///< The layers of B that A does not show.
    Index hiddenInA = 0;
    double proportions = 1; ///< The input's width over its height.

    /// These are empty for saved activations.
    std::optional<AnswerAgreement> answers;
    std::optional<ImageView> image; ///< What A was given.
    std::string inputName;
    std::vector<std::string> notes;

    [[nodiscard]] bool divergesAt(const std::string& nameInB) const {
        return diverging && layers[*diverging].nameInB == nameInB;
    }
    /// The diverging layer, or else the sound one that differs most. There must be a layer.
    [[nodiscard]] Index layerToShow() const;
    [[nodiscard]] bool differs() const { return verdict == CompareVerdict::Different; }
    [[nodiscard]] Outcome outcome() const { return differs() ? Outcome::Fault : Outcome::Clear; }
};

/// Fills in the verdict and the layers of `comparison`, whose `proportions` are known.
void compareLayers(ModelComparison& comparison, const Activations& a, const Activations& b, const Control& control);

} // namespace ti
