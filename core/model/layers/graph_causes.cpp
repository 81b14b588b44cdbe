#include "core/model/layers/graph_causes.hpp"

#include "core/base/number_text.hpp"
#include "core/base/printable.hpp"
#include "core/model/layers/value_relations.hpp"

namespace ti {
namespace {

/// A layer and the few before it back to the last one that agrees, in the order of the run.
using LayerChain = std::vector<Index>;

LayerChain chainTo(const Activations& model, Index last, const std::vector<bool>& agrees) {
    constexpr std::size_t kLongestChain = 4;
    LayerChain chain{last};
    while (chain.size() < kLongestChain && model.hasGraph()) {
        const std::vector<Index>& parents = model.layers[chain.front()].parents;
        const auto other = std::ranges::find_if(parents, [&](Index parent) { return !agrees[parent]; });
        if (other == parents.end() || model.layers[*other].node == nullptr)
            break;
        chain.insert(chain.begin(), *other);
    }
    return chain;
}

std::optional<Index> findInChain(const LayerChain& chain, const std::function<bool(Index)>& suits) {
    const auto found = std::ranges::find_if(chain, suits);
    return found == chain.end() ? std::nullopt : std::optional(*found);
}

/// An attribute that changes a result, and the value that it has if it is left out.
struct KnownAttribute {
    std::string_view name;
    std::string_view byDefault;
};

constexpr std::array kKnownAttributes{
    KnownAttribute{"pads", "0"},
    KnownAttribute{"strides", "1"},
    KnownAttribute{"dilations", "1"},
    KnownAttribute{"ceil_mode", "0"},
    KnownAttribute{"count_include_pad", "0"},
    KnownAttribute{"epsilon", "1e-05"},
    KnownAttribute{"mode", ""},
    KnownAttribute{"coordinate_transformation_mode", "half_pixel"},
    KnownAttribute{"nearest_mode", "round_prefer_floor"},
    KnownAttribute{"antialias", "0"},
    KnownAttribute{"align_corners", "0"},
    KnownAttribute{"approximate", "none"},
    KnownAttribute{"activation", "none"},
    KnownAttribute{"alpha", ""},
    KnownAttribute{"beta", ""},
    KnownAttribute{"axis", ""},
    KnownAttribute{"perm", ""},
};

/// A list whose numbers are all the same is given as one. Empty if the value is not known.
std::string attributeOf(const Activation& layer, const KnownAttribute& known) {
    const GraphNode& node = *layer.node;
    if (const Index axis = node.integer("axis", 0); known.name == "axis" && axis < 0)
        return std::to_string(axis + layer.values.rank());
    const auto padding = node.attributes.find("auto_pad");
    if (known.name == "pads" && padding != node.attributes.end() && padding->second.starts_with("SAME"))
        return padding->second;
    const auto found = node.attributes.find(std::string(known.name));
    if (found == node.attributes.end())
        return std::string(known.byDefault);
    const auto numbers = node.integers.find(found->first);
    const bool areAllSame = numbers != node.integers.end() &&
                            std::ranges::count(numbers->second, numbers->second[0]) == std::ssize(numbers->second);
    return areAllSame ? std::to_string(numbers->second[0]) : found->second;
}

std::optional<LayerExplanation> otherAttribute(const LayerPairing& pairing, Index inA, Index inB) {
    const Activation& a = pairing.a.layers[inA];
    const Activation& b = pairing.b.layers[inB];
    const auto showsAttributes = [](const Activations& model) { return model.graph->format != ModelFormat::Tflite; };
    if (a.node == nullptr || a.op() != b.op() || !showsAttributes(pairing.a) || !showsAttributes(pairing.b))
        return std::nullopt;
    for (const KnownAttribute& known : kKnownAttributes) {
        const std::string ofA = printable(attributeOf(a, known));
        const std::string ofB = printable(attributeOf(b, known));
        if (ofA != ofB && !ofA.empty() && !ofB.empty())
            return LayerExplanation{
                LayerCause::Attribute, fmt::format("{{layer}} has another value of {}", known.name),
                fmt::format("Its {} has {} = {} in A, and {} in B.", printable(b.op()), known.name, ofA, ofB),
                fmt::format("Set {} to {} in B, or in the code that B was exported from.", known.name, ofA)};
    }
    return std::nullopt;
}

bool isActivationFunction(const std::string& op) {
    constexpr std::array<std::string_view, 13> kFunctions{"Relu",        "LeakyRelu", "PRelu", "Clip", "Sigmoid",
                                                          "HardSigmoid", "HardSwish", "Tanh",  "Gelu", "Elu",
                                                          "Softmax",     "Softplus",  "Swish"};
    return std::ranges::count(kFunctions, op) > 0;
}

class CauseSearch {
public:
    CauseSearch(const LayerPairing& pairing, Index inB, std::optional<Index> inA, double proportions)
        : m_pairing(pairing), m_inB(inB), m_inA(inA), m_proportions(proportions),
          m_chainB(chainTo(pairing.b, inB, pairing.isSound)),
          m_chainA(inA ? chainTo(pairing.a, *inA, pairing.isReproduced) : LayerChain()),
          m_weightedA(weightedIn(pairing.a, m_chainA)), m_weightedB(weightedIn(pairing.b, m_chainB)) {}

    [[nodiscard]] LayerDivergence find() const {
        for (const auto search : {&CauseSearch::byWeights, &CauseSearch::byAttributes, &CauseSearch::byArithmetic,
                                  &CauseSearch::byOperators, &CauseSearch::byValues, &CauseSearch::byElimination})
            if (const std::optional<LayerDivergence> found = m_inA ? (this->*search)() : std::nullopt)
                return *found;
        return blame(m_weightedB.value_or(m_inB),
                     {.title = "The models diverge at {layer}",
                      .detail = m_inA ? "Its inputs agree, and its values do not."
                                      : "Its inputs agree, and A has no layer like it.",
                      .action = "Compare this layer's operator, attributes and weights in the two models."});
    }

private:
    static std::optional<Index> weightedIn(const Activations& model, const LayerChain& chain) {
        return findInChain(chain, [&](Index layer) { return model.weightsOf(model.layers[layer].node) != nullptr; });
    }

    [[nodiscard]] const Activation& a() const { return m_pairing.a.layers[m_inA.value()]; }
    [[nodiscard]] const Activation& b() const { return m_pairing.b.layers[m_inB]; }

    [[nodiscard]] LayerDivergence blame(Index inB, LayerExplanation explanation) const {
        const std::optional<Index> own = inB == m_inB ? m_inA : m_pairing.counterpartOf(inB);
        return {inB, own ? own : m_inA, std::move(explanation)};
    }

    /// Nothing unless both have weights that can be compared.
    [[nodiscard]] std::optional<KernelRelation> kernelRelation() const {
        if (!m_weightedA || !m_weightedB)
            return std::nullopt;
        const StoredTensor& ofA = *m_pairing.a.weightsOf(m_pairing.a.layers[*m_weightedA].node);
        const StoredTensor& ofB = *m_pairing.b.weightsOf(m_pairing.b.layers[*m_weightedB].node);
        // ONNX keeps the zero point of unsigned weights apart from them, and each format orders a transposed kernel its
        // own way.
        const bool isOtherOrder = m_pairing.b.layers[*m_weightedB].op() == "ConvTranspose" && ofA.shape != ofB.shape;
        if (ofA.dtype == DType::UInt8 || ofB.dtype == DType::UInt8 || isOtherOrder || elementCount(ofA.shape) == 0)
            return std::nullopt;
        return relationOfWeights(ofA.load(), ofB.load(), m_pairing.precision);
    }

    [[nodiscard]] std::optional<LayerDivergence> byWeights() const {
        LayerExplanation explanation{LayerCause::Weights};
        switch (kernelRelation().value_or(KernelRelation::Same)) {
        case KernelRelation::Same: return std::nullopt;
        case KernelRelation::Transposed:
            explanation.title = "The kernels of {layer} are transposed";
            explanation.detail = "B's kernels are A's with their height and width exchanged.";
            explanation.action = "Exchange the kernels' height and width where the weights are converted.";
            break;
        case KernelRelation::Flipped:
            explanation.title = "The kernels of {layer} are flipped";
            explanation.detail = "B's kernels are A's, turned by 180 degrees.";
            explanation.action = "Remove the flip where the weights are converted, or add the missing one.";
            break;
        case KernelRelation::Other:
            explanation.title = "{layer} has other weights";
            explanation.detail = "Its inputs agree, but B's weights are not A's.";
            explanation.action = "Export again from the same checkpoint, and check that all its keys were loaded.";
        }
        return blame(m_weightedB.value(), explanation);
    }

    [[nodiscard]] std::optional<LayerDivergence> byAttributes() const {
        // A padding may be a node of its own, and then a convolution's `pads` is not all of it.
        const auto pads = [](const Activations& model, const LayerChain& chain) {
            const std::vector<Index>& parents = model.layers[chain.front()].parents;
            const auto isPad = [&](Index layer) { return model.layers[layer].op() == "Pad"; };
            return std::ranges::any_of(chain, isPad) || std::ranges::any_of(parents, isPad);
        };
        if (pads(m_pairing.a, m_chainA) != pads(m_pairing.b, m_chainB))
            return std::nullopt;
        for (const Index inB : m_chainB)
            for (const Index inA : m_chainA)
                if (const std::optional<LayerExplanation> explanation = otherAttribute(m_pairing, inA, inB))
                    return LayerDivergence{inB, inA, *explanation};
        return std::nullopt;
    }

    /// Arithmetic before the weights, such as a normalization of the image that only one model has built in.
    [[nodiscard]] std::optional<LayerDivergence> byArithmetic() const {
        const auto arithmeticIn = [](const Activations& model, const LayerChain& chain, std::optional<Index> weighted) {
            return findInChain(chain, [&](Index layer) {
                const std::string op = model.layers[layer].op();
                return layer < weighted.value_or(0) && (op == "Add" || op == "Sub" || op == "Mul" || op == "Div");
            });
        };
        const std::optional<Index> inA = arithmeticIn(m_pairing.a, m_chainA, m_weightedA);
        const std::optional<Index> inB = arithmeticIn(m_pairing.b, m_chainB, m_weightedB);
        if (!m_weightedA || !m_weightedB || inA.has_value() == inB.has_value())
            return std::nullopt;
        const std::string op = inB ? m_pairing.b.layers[*inB].op() : m_pairing.a.layers[inA.value()].op();
        return blame(*m_weightedB,
                     {LayerCause::Operator, fmt::format("Only {} scales the input of {{layer}}", inB ? "B" : "A"),
                      fmt::format("It has a {} before this layer, and the other model has none.", op),
                      "Remove that operator. If it is the intended normalization, add it to the other model too."});
    }

    [[nodiscard]] std::optional<LayerDivergence> byOperators() const {
        // A function whose values match nothing is only noticed at the weights after it.
        const auto functionOrLast = [](const Activations& model, const LayerChain& chain,
                                       std::optional<Index> weighted) {
            const auto isEarlierFunction = [&](Index layer) {
                return layer < weighted.value_or(0) && isActivationFunction(model.layers[layer].op());
            };
            return findInChain(chain, isEarlierFunction).value_or(chain.back());
        };
        const Index inA = functionOrLast(m_pairing.a, m_chainA, m_weightedA);
        const Index inB = functionOrLast(m_pairing.b, m_chainB, m_weightedB);
        const std::string ofA = printable(m_pairing.a.layers[inA].op());
        const std::string ofB = printable(m_pairing.b.layers[inB].op());
        const bool areFunctions = isActivationFunction(ofA) && isActivationFunction(ofB);
        const bool arePools = ofA.ends_with("Pool") && ofB.ends_with("Pool");
        if (ofA == ofB || !(areFunctions || arePools))
            return std::nullopt;
        return LayerDivergence{inB,
                               inA,
                               {LayerCause::Operator, "{layer} is another operator",
                                fmt::format("It is a {} in A, and a {} in B.", ofA, ofB),
                                fmt::format("Use {} in B too.", ofA)}};
    }

    [[nodiscard]] std::optional<LayerDivergence> byValues() const {
        if (a().values.size() != b().values.size())
            return std::nullopt;
        const Tensor own = alignedWith(a().values.shape, b().values, matchWith(0, a().values, b().values).move);
        if (differByChannelLines(a().values, own, m_proportions))
            return blame(m_weightedB.value_or(m_inB),
                         {LayerCause::Weights, "{layer} scales or shifts its channels differently",
                          "Each channel of B is A's times a scale plus an offset, as with another bias, or a BatchNorm "
                          "with other "
                          "statistics or another epsilon.",
                          "Export again from the same checkpoint, in evaluation mode and with the same epsilon."});
        if (differByFunction(a().values, own))
            return blame(m_inB, {LayerCause::Operator, "{layer} has another activation function",
                                 "B's values are a function of A's, element by element.",
                                 "Use the same activation function in both models."});
        return std::nullopt;
    }

    /// The weights are the same, but their input comes from a step that only one model shows.
    [[nodiscard]] std::optional<LayerDivergence> byEarlierStep() const {
        const auto stepIn = [](const Activations& model, const LayerChain& chain, Index weighted) {
            return findInChain(chain,
                               [&](Index layer) { return layer < weighted && model.layers[layer].op() != "Pad"; });
        };
        const std::optional<Index> inA = stepIn(m_pairing.a, m_chainA, m_weightedA.value());
        const std::optional<Index> inB = stepIn(m_pairing.b, m_chainB, m_weightedB.value());
        if (!inA && !inB)
            return std::nullopt;
        const Activation& step = inB ? m_pairing.b.layers[*inB] : m_pairing.a.layers[inA.value()];
        return blame(m_weightedB.value(),
                     {.title = "The models diverge at {layer}, or just before it",
                      .detail = fmt::format("It has the same weights in both. Its input comes from {} ({}) in {}, "
                                            "which matches nothing in the other model.",
                                            printable(step.name), printable(step.op()), inB ? "B" : "A"),
                      .action = "Compare how the two models compute this layer's input."});
    }

    /// The same operator with the same input and weights can only differ in an attribute, unless it is rounded.
    [[nodiscard]] std::optional<LayerDivergence> byElimination() const {
        const bool isWindowed = a().op() == b().op() && (b().op().ends_with("Pool") || b().op() == "Resize");
        if (!isWindowed && kernelRelation() != KernelRelation::Same)
            return std::nullopt;
        if (const std::optional<LayerDivergence> earlier = isWindowed ? std::nullopt : byEarlierStep())
            return earlier;
        if (!isWindowed && m_pairing.precision == kInt8Precision && a().values.size() == b().values.size())
            return blame(m_weightedB.value(),
                         {.title = "The error grows most at {layer}",
                          .detail = "It has the same weights in both models, so it either amplifies the rounding of "
                                    "its input, or pads it differently.",
                          .action = "Keep this layer and its input in float, and compare again."});
        if (!isWindowed && m_pairing.b.layers[m_weightedB.value()].op().find("Conv") == std::string::npos)
            return blame(*m_weightedB, {LayerCause::Weights, "{layer} has other weights",
                                        "Its inputs agree, and its matrix has the same values as A's. So that is "
                                        "transposed, or the bias differs.",
                                        "Check how this layer's matrix and bias are converted."});
        const bool isResize = b().op() == "Resize";
        const std::string sizes = a().values.size() == b().values.size()
                                      ? ""
                                      : fmt::format(" Its shape is {} in A and {} in B.", shapeText(a().values.shape),
                                                    shapeText(b().values.shape));
        return blame(m_weightedB.value_or(m_inB),
                     {LayerCause::Attribute, "{layer} has another attribute",
                      fmt::format("Its operator{} and its input are the same in both models.{}",
                                  isWindowed ? "" : ", its weights", sizes),
                      isResize
                          ? "Compare its mode, and whether it aligns corners or uses half-pixel centres."
                          : "Compare its padding and strides. TensorFlow's SAME pads only the end at a stride of 2."});
    }

    const LayerPairing& m_pairing;
    Index m_inB;
    std::optional<Index> m_inA;
    double m_proportions;
    LayerChain m_chainB;
    LayerChain m_chainA;
    std::optional<Index> m_weightedA;
    std::optional<Index> m_weightedB;
};

} // namespace

LayerDivergence explainDivergenceAt(const LayerPairing& pairing, Index inB, std::optional<Index> inA,
                                    double proportions) {
    return CauseSearch(pairing, inB, inA, proportions).find();
}

bool areSameOperation(const LayerPairing& pairing, Index inA, Index inB) {
    return pairing.a.layers[inA].op() == pairing.b.layers[inB].op() && !otherAttribute(pairing, inA, inB);
}

} // namespace ti
