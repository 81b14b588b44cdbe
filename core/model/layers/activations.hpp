#pragma once

#include "core/io/source.hpp"
#include "core/model/layers/precision.hpp"
#include "core/model/run/runner.hpp"

namespace ti {

/// One tensor of real values that a model has computed.
struct Activation {
    std::string name;
    Tensor values;                   ///< In float32 and C order, and dequantized.
    const GraphNode* node = nullptr; ///< Null for the input, and for a saved activation.
    std::vector<Index> parents;      ///< The nearest activations that it is computed from.
    std::vector<Index> children;
    std::optional<QuantizedRange> range;
    bool isFloat16 = false;
    bool isOutput = false;

    [[nodiscard]] std::string op() const { return node != nullptr ? node->type : ""; }
    /// A torch module that is none of the known operators.
    [[nodiscard]] bool isCompound() const { return op().starts_with("torch."); }
    [[nodiscard]] bool requantizes() const { return node != nullptr && node->requantizes(); }
};

/// One side of a comparison of two models.
struct Activations {
    std::shared_ptr<const Graph> graph;
    std::vector<Activation> layers; ///< In the order of the run. A model's input comes first.
    Precision precision = kFloat32Precision;
    std::optional<InputFile> file; ///< The one that the graph's weights are read from.

    /// `input` has the real values that the model was given.
    [[nodiscard]] static Activations ofRun(LayerValues run, const Tensor& input);
    /// In the file's order, with each taken to be computed from the one before.
    [[nodiscard]] static Activations ofFile(const Source& source, const Control& control);

    [[nodiscard]] bool hasGraph() const { return graph->format != ModelFormat::Saved; }
    /// The kernel or matrix of a convolution or a linear layer; null for any other node.
    [[nodiscard]] const StoredTensor* weightsOf(const GraphNode* node) const;
    /// Its name among the graph's constants, which is empty for any other node.
    [[nodiscard]] std::string nameOfWeights(const GraphNode* node) const;
};

/// Whether a container holds the activations of a network's layers, rather than its weights or a sample.
[[nodiscard]] bool holdsActivations(const Source& source);

[[nodiscard]] Tensor asFloat32(const Tensor& tensor);
/// The values of a float32 tensor in C order.
[[nodiscard]] std::span<const float> floatsOf(const Tensor& tensor);
/// The first item as channels of an image. A feature map's sides are the two axes that are most nearly in the input's
/// `proportions` (width over height). Tokens are one channel, and a vector is folded into rows.
[[nodiscard]] ImageView channelsOf(const Tensor& activation, double proportions);

} // namespace ti
