#include "core/model/onnx/head.hpp"

#include "core/model/onnx/constants.hpp"

namespace ti {
namespace {

/// Preprocessing that is written channel by channel takes some twenty nodes.
constexpr int kLongestHead = 40;

bool isOneOf(const OnnxNode& node, std::initializer_list<std::string_view> types) {
    return std::ranges::count(types, node.type) > 0;
}

bool isConvolution(const OnnxNode& node) {
    return isOneOf(node, {"Conv", "FusedConv", "QLinearConv", "ConvInteger"});
}

class HeadWalk {
public:
    HeadWalk(const OnnxModel& model, std::string input) : m_model(model), m_value(std::move(input)) {}

    ModelClues walk() && {
        for (int step = 0; step < kLongestHead; ++step) {
            const OnnxNode* node = next();
            if (node == nullptr || !(m_clues.stem ? passAfterStem(*node) : passBeforeStem(*node)))
                break;
            m_value = node->outputs.front();
        }
        if (m_scaling != Scaling{} && !m_clues.standardizesEachImage)
            m_clues.builtIn = {.scaling = m_scaling, .source = "Its graph", .movesChannels = m_isSplit};
        if (m_clues.stem && m_clues.stem->hasStatistics && !m_clues.measured)
            m_clues.measured = m_clues.stem;
        if (m_clues.standardizesEachImage) // The statistics are then of what it has made of the input.
            m_clues.measured.reset();
        m_clues.showsGain = m_clues.showsGain && !m_clues.measured;
        return std::move(m_clues);
    }

private:
    /// The nodes that do more than ask for its shape.
    [[nodiscard]] std::vector<const OnnxNode*> usesOfValue() const {
        std::vector<const OnnxNode*> nodes = m_model.consumersOf(m_value);
        std::erase_if(nodes, [](const OnnxNode* node) { return isOneOf(*node, {"Shape", "Size"}); });
        return nodes;
    }

    /// A convolution if one takes the value, and else the first node that uses it.
    [[nodiscard]] const OnnxNode* next() const {
        std::vector<const OnnxNode*> nodes = usesOfValue();
        std::ranges::stable_partition(nodes, [](const OnnxNode* node) { return isConvolution(*node); });
        return nodes.empty() ? nullptr : nodes.front();
    }

    /// One number, or one for each channel.
    [[nodiscard]] std::optional<Triple> constantsAt(const std::string& name) const {
        const std::optional<Tensor> constant = constantIn(m_model, name);
        if (!constant || (constant->size() != 1 && constant->size() != 3))
            return std::nullopt;
        const std::vector<double> values = constant->values();
        const Triple three{values.front(), values[values.size() / 2], values.back()};
        return std::isfinite(averageOf(three)) ? std::optional(three) : std::nullopt;
    }

    bool passBeforeStem(const OnnxNode& node) {
        if (isConvolution(node))
            return takeStem(node);
        if (isOneOf(node, {"Add", "Sub", "Mul", "Div"}))
            return takeArithmetic(node);
        if (isOneOf(node, {"QuantizeLinear", "DequantizeLinear"}))
            return takeQuantization(node);
        if (node.type == "BatchNormalization")
            return takeNormalizedInput(node);
        if (isOneOf(node, {"InstanceNormalization", "GroupNormalization", "LayerNormalization",
                           "MeanVarianceNormalization"})) {
            // Unless the input is also used as it is, as where its mean and std are put back at the end.
            m_clues.standardizesEachImage = usesOfValue().size() == 1;
            return m_clues.standardizesEachImage;
        }
        // The branch that is followed from here stands for the others. YOLO's Focus layer only slices rows and columns.
        m_isSplit = m_isSplit || isOneOf(node, {"Slice", "Split", "Gather"});
        return isOneOf(node, {"Identity", "Cast", "Transpose", "Pad", "Resize", "Upsample", "Squeeze", "Unsqueeze",
                              "Reshape", "Dropout", "Slice", "Split", "Gather", "Concat", "DynamicQuantizeLinear"});
    }

    /// Goes on to `value * factor + shift`.
    bool scale(const Triple& factor, const Triple& shift) {
        if (!std::ranges::all_of(factor, [](double one) { return one > 0 && std::isnormal(one); }))
            return false;
        for (std::size_t c = 0; c < 3; ++c) {
            m_scaling.deviation[c] /= factor[c];
            m_scaling.mean[c] -= shift[c] * m_scaling.deviation[c];
        }
        return true;
    }

    bool takeArithmetic(const OnnxNode& node) {
        const bool comesFirst = node.input(0) == m_value;
        std::optional<Triple> other = constantsAt(node.input(comesFirst ? 1 : 0));
        if (!other || (!comesFirst && isOneOf(node, {"Sub", "Div"})))
            return false;
        for (double& one : *other) {
            one = node.type == "Sub" ? -one : one;
            one = node.type == "Div" ? 1 / one : one;
        }
        return isOneOf(node, {"Add", "Sub"}) ? scale({1, 1, 1}, *other) : scale(*other, {});
    }

    bool takeQuantization(const OnnxNode& node) {
        const std::optional<Triple> step = constantsAt(node.input(1));
        const std::optional<Tensor> zeroPoint = constantIn(m_model, node.input(2));
        if (!step || (zeroPoint && zeroPoint->size() != 1))
            return false;
        const double zero = zeroPoint ? zeroPoint->values().front() : 0;
        if (node.type == "DequantizeLinear") {
            const double shift = -zero * step->front();
            return m_isQuantized || scale(*step, {shift, shift, shift});
        }
        const DType type = zeroPoint ? zeroPoint->dtype() : DType::UInt8;
        if (!std::exchange(m_isQuantized, true) && sizeOf(type) == 1) {
            const double lowest = type == DType::Int8 ? -128 : 0;
            m_clues.range = {.low = m_scaling.level(0, (lowest - zero) * step->front()),
                             .high = m_scaling.level(0, (lowest + kWhite - zero) * step->front()),
                             .symmetric = type == DType::Int8 && zero == 0};
        }
        return true;
    }

    bool takeStatistics(Stem& stem, const OnnxNode& node) const {
        const std::optional<Tensor> mean = constantIn(m_model, node.input(3));
        const std::optional<Tensor> variance = constantIn(m_model, node.input(4));
        return mean && variance && stem.setStatistics(*mean, *variance);
    }

    /// MXNet's models start with a BatchNorm, which has measured the input itself.
    bool takeNormalizedInput(const OnnxNode& node) {
        Stem identity = Stem::identity(3);
        identity.precede(m_scaling);
        identity.channelsMayBeMoved = m_isSplit;
        if (m_clues.measured || !takeStatistics(identity, node))
            return false;
        m_clues.measured = std::move(identity);
        return true;
    }

    [[nodiscard]] std::optional<Tensor> weightsOf(const OnnxNode& node) const {
        if (node.type == "QLinearConv")
            return dequantizedIn(m_model, node.input(3), node.input(4), node.input(5));
        if (node.type == "ConvInteger")
            return dequantizedIn(m_model, node.input(1), "", node.input(3));
        return constantIn(m_model, node.input(1));
    }

    void takeBias(Stem& stem, const OnnxNode& node) const {
        if (const std::optional<Tensor> bias = node.type == "Conv" ? constantIn(m_model, node.input(2)) : std::nullopt)
            stem.addBias(*bias);
    }

    bool takeStem(const OnnxNode& node) {
        const std::optional<Tensor> weights = weightsOf(node);
        m_clues.stem = weights ? Stem::of(*weights, node.integer("group", 1)) : std::nullopt;
        if (!weights || !m_clues.stem)
            return false;
        takeBias(*m_clues.stem, node);
        m_clues.stem->precede(m_scaling);
        m_clues.stem->channelsMayBeMoved = m_isSplit && weights->shape[1] != Stem::kFocusChannels;
        // The scales of an integer input are applied later.
        m_clues.showsGain = node.type == "QLinearConv" ? m_isQuantized : node.type != "ConvInteger";
        m_isDepthwise = node.integer("group", 1) > 1;
        return node.type == "Conv";
    }

    bool passAfterStem(const OnnxNode& node) {
        Stem& stem = m_clues.stem.value();
        if (node.type == "BatchNormalization") {
            takeStatistics(stem, node);
            return false;
        }
        if (isOneOf(node, {"Add", "Mul"})) {
            const std::optional<Tensor> other = constantIn(m_model, node.input(node.input(0) == m_value ? 1 : 0));
            if (other && (node.type == "Add" ? stem.addBias(*other) : stem.multiplyBy(*other)))
                return true;
        }
        if (node.type == "Conv" && std::exchange(m_isDepthwise, false)) {
            const std::optional<Tensor> weights = weightsOf(node);
            if (!weights || !stem.mixBy(*weights))
                return false;
            takeBias(stem, node);
            return true;
        }
        // What follows sets the size, whatever it was before.
        if (isOneOf(node, {"InstanceNormalization", "GroupNormalization", "LayerNormalization", "Mul", "Div"}))
            m_clues.showsGain = false;
        return isOneOf(node, {"Identity", "Cast", "Transpose"});
    }

    const OnnxModel& m_model;
    std::string m_value;
    ModelClues m_clues;
    Scaling m_scaling;
    bool m_isSplit = false;
    bool m_isQuantized = false;
    bool m_isDepthwise = false;
};

} // namespace

ModelClues cluesInHead(const OnnxModel& model, const std::string& input) {
    return HeadWalk(model, input).walk();
}

} // namespace ti
