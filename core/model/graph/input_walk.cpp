#include "core/model/graph/input_walk.hpp"

#include "core/model/graph/constants.hpp"

#include <utility>

namespace ti {
namespace {

/// Preprocessing that is written channel by channel takes some twenty nodes.
constexpr int kMostNodesWalked = 40;

bool isOneOf(const GraphNode& node, std::initializer_list<std::string_view> types) {
    return std::ranges::count(types, node.type) > 0;
}

bool isConvolution(const GraphNode& node) {
    return isOneOf(node, {"Conv", "FusedConv", "QLinearConv", "ConvInteger"});
}

/// Walks the graph from an input to the first layer. Each step for a node returns whether the walk goes on past it.
class InputWalk {
public:
    InputWalk(const Graph& graph, std::string input) : m_graph(graph), m_value(std::move(input)) {}

    ModelClues walk() && {
        for (int step = 0; step < kMostNodesWalked; ++step) {
            const GraphNode* node = next();
            if (node == nullptr || !(m_clues.stem ? visitAfterStem(*node) : visitBeforeStem(*node)))
                break;
            m_value = node->outputs.front();
        }
        if (m_scaling != Scaling{} && !m_clues.standardizesEachImage)
            m_clues.builtIn = {.scaling = m_scaling, .source = "Its graph", .movesChannels = m_isSplit};
        if (m_clues.stem && m_clues.stem->hasStatistics && !m_clues.stemWithStatistics)
            m_clues.stemWithStatistics = m_clues.stem;
        if (m_clues.standardizesEachImage) // The statistics then describe the standardized image, and not the input.
            m_clues.stemWithStatistics.reset();
        m_clues.gainIsEvidence = m_clues.gainIsEvidence && !m_clues.stemWithStatistics;
        return std::move(m_clues);
    }

private:
    /// The nodes that consume the current value, other than those that only read its shape.
    [[nodiscard]] std::vector<const GraphNode*> usesOfValue() const {
        std::vector<const GraphNode*> nodes = m_graph.consumersOf(m_value);
        std::erase_if(nodes, [](const GraphNode* node) { return isOneOf(*node, {"Shape", "Size"}); });
        return nodes;
    }

    /// The next node to visit: a convolution if one consumes the current value, and otherwise the first consumer.
    [[nodiscard]] const GraphNode* next() const {
        std::vector<const GraphNode*> nodes = usesOfValue();
        std::ranges::stable_partition(nodes, [](const GraphNode* node) { return isConvolution(*node); });
        return nodes.empty() ? nullptr : nodes.front();
    }

    /// Reads a constant that is a scalar or has one value for each channel.
    [[nodiscard]] std::optional<Triple> constantsAt(const std::string& name) const {
        const std::optional<Tensor> constant = constantIn(m_graph, name);
        if (!constant || (constant->size() != 1 && constant->size() != 3))
            return std::nullopt;
        const std::vector<double> values = constant->values();
        const Triple three{values.front(), values[values.size() / 2], values.back()};
        return std::isfinite(averageOf(three)) ? std::optional(three) : std::nullopt;
    }

    bool visitBeforeStem(const GraphNode& node) {
        if (isConvolution(node))
            return readStem(node);
        if (isOneOf(node, {"Add", "Sub", "Mul", "Div"}))
            return readArithmetic(node);
        if (isOneOf(node, {"QuantizeLinear", "DequantizeLinear"}))
            return readQuantization(node);
        if (node.type == "BatchNormalization")
            return readInputBatchNorm(node);
        if (isOneOf(node, {"InstanceNormalization", "GroupNormalization", "LayerNormalization",
                           "MeanVarianceNormalization"})) {
            // This does not count if the raw input is used too, as when its mean and std are restored at the end.
            m_clues.standardizesEachImage = usesOfValue().size() == 1;
            return m_clues.standardizesEachImage;
        }
        // After a split, one branch is followed on behalf of all. YOLO's Focus layer slices only rows and columns.
        m_isSplit = m_isSplit || isOneOf(node, {"Slice", "Split", "Gather"});
        return isOneOf(node, {"Identity", "Cast", "Transpose", "Pad", "Resize", "Upsample", "Squeeze", "Unsqueeze",
                              "Reshape", "Dropout", "Slice", "Split", "Gather", "Concat", "DynamicQuantizeLinear"});
    }

    /// Appends `value * factor + shift` to the scaling found so far.
    bool scale(const Triple& factor, const Triple& shift) {
        if (!std::ranges::all_of(factor, [](double one) { return one > 0 && std::isnormal(one); }))
            return false;
        for (std::size_t c = 0; c < 3; ++c) {
            m_scaling.deviation[c] /= factor[c];
            m_scaling.mean[c] -= shift[c] * m_scaling.deviation[c];
        }
        return true;
    }

    bool readArithmetic(const GraphNode& node) {
        const bool comesFirst = node.input(0) == m_value;
        std::optional<Triple> other = constantsAt(node.input(comesFirst ? 1 : 0));
        if (!other || (!comesFirst && isOneOf(node, {"Sub", "Div"})))
            return false;
        for (double& one : *other) {
            if (node.type == "Sub")
                one = -one;
            else if (node.type == "Div")
                one = 1 / one;
        }
        return isOneOf(node, {"Add", "Sub"}) ? scale({1, 1, 1}, *other) : scale(*other, {});
    }

    bool readQuantization(const GraphNode& node) {
        const std::optional<Triple> step = constantsAt(node.input(1));
        const std::optional<Tensor> zeroPoint = constantIn(m_graph, node.input(2));
        if (!step || (zeroPoint && zeroPoint->size() != 1))
            return false;
        const double zero = zeroPoint ? zeroPoint->values().front() : 0;
        if (node.type == "DequantizeLinear") {
            const double shift = -zero * step->front();
            return m_isQuantized || scale(*step, {shift, shift, shift});
        }
        const DType type = zeroPoint ? zeroPoint->dtype() : DType::UInt8;
        if (!std::exchange(m_isQuantized, true) && sizeOf(type) == 1) {
            m_clues.range = CalibratedRange::of(type, step->front(), zero);
            m_clues.range->low = m_scaling.level(0, m_clues.range->low);
            m_clues.range->high = m_scaling.level(0, m_clues.range->high);
        }
        return true;
    }

    bool readStatistics(Stem& stem, const GraphNode& node) const {
        const std::optional<Tensor> mean = constantIn(m_graph, node.input(3));
        const std::optional<Tensor> variance = constantIn(m_graph, node.input(4));
        return mean && variance && stem.setStatistics(*mean, *variance);
    }

    /// MXNet's models start with a BatchNorm, whose statistics are those of the input itself.
    bool readInputBatchNorm(const GraphNode& node) {
        Stem identity = Stem::identity(3);
        identity.foldInScaling(m_scaling);
        identity.channelsMayBeReordered = m_isSplit;
        if (m_clues.stemWithStatistics || !readStatistics(identity, node))
            return false;
        m_clues.stemWithStatistics = std::move(identity);
        return true;
    }

    [[nodiscard]] std::optional<Tensor> weightsOf(const GraphNode& node) const {
        if (node.type == "QLinearConv")
            return dequantizedIn(m_graph, node.input(3), node.input(4), node.input(5));
        if (node.type == "ConvInteger")
            return dequantizedIn(m_graph, node.input(1), "", node.input(3));
        return constantIn(m_graph, node.input(1));
    }

    void readBias(Stem& stem, const GraphNode& node) const {
        if (const std::optional<Tensor> bias = node.type == "Conv" ? constantIn(m_graph, node.input(2)) : std::nullopt)
            stem.addBias(*bias);
    }

    bool readStem(const GraphNode& node) {
        const std::optional<Tensor> weights = weightsOf(node);
        m_clues.stem = weights ? Stem::of(*weights, node.integer("group", 1)) : std::nullopt;
        if (!weights || !m_clues.stem)
            return false;
        readBias(*m_clues.stem, node);
        m_clues.stem->foldInScaling(m_scaling);
        m_clues.stem->channelsMayBeReordered = m_isSplit && weights->shape[1] != Stem::kFocusChannels;
        // The scale of an integer input is only applied later, so the gain is then no evidence.
        m_clues.gainIsEvidence = node.type == "QLinearConv" ? m_isQuantized : node.type != "ConvInteger";
        m_isDepthwise = node.integer("group", 1) > 1;
        return node.type == "Conv";
    }

    bool visitAfterStem(const GraphNode& node) {
        Stem& stem = m_clues.stem.value();
        if (node.type == "BatchNormalization") {
            readStatistics(stem, node);
            return false;
        }
        if (isOneOf(node, {"Add", "Mul"})) {
            const std::optional<Tensor> other = constantIn(m_graph, node.input(node.input(0) == m_value ? 1 : 0));
            if (other && (node.type == "Add" ? stem.addBias(*other) : stem.multiplyBy(*other)))
                return true;
        }
        if (node.type == "Conv" && std::exchange(m_isDepthwise, false)) {
            const std::optional<Tensor> weights = weightsOf(node);
            if (!weights || !stem.foldInPointwise(*weights))
                return false;
            readBias(stem, node);
            return true;
        }
        // These nodes rescale the first layer's output, so its gain is no evidence.
        if (isOneOf(node, {"InstanceNormalization", "GroupNormalization", "LayerNormalization", "Mul", "Div"}))
            m_clues.gainIsEvidence = false;
        return isOneOf(node, {"Identity", "Cast", "Transpose"});
    }

    const Graph& m_graph;
    std::string m_value;
    ModelClues m_clues;
    Scaling m_scaling;
    bool m_isSplit = false;
    bool m_isQuantized = false;
    bool m_isDepthwise = false;
};

} // namespace

ModelClues cluesNearInput(const Graph& graph, const std::string& input) {
    ModelClues clues = InputWalk(graph, input).walk();
    const auto declared = std::ranges::find(graph.inputs, input, &GraphInput::name);
    if (declared != graph.inputs.end() && declared->quantization && declared->dtype)
        clues.range = CalibratedRange::of(*declared->dtype, declared->quantization->scales[0],
                                          declared->quantization->zeroPoints[0]);
    return clues;
}

} // namespace ti
