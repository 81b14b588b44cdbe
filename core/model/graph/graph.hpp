#pragma once

#include "core/base/path.hpp"
#include "core/tensor/tensor.hpp"

#include <functional>
#include <map>
#include <unordered_map>

namespace ti {

enum class ModelFormat : std::uint8_t {
    Onnx,
    Tflite,
    Module, ///< The modules of a torch model, in the order in which they ran.
    Saved,  ///< Saved activations, which have an order but no operators.
};

struct GraphNode {
    /// ONNX's name of the operator. An operator that ONNX lacks is prefixed with its domain, as in "tflite.17".
    std::string type;
    std::vector<std::string> inputs;
    std::vector<std::string> outputs;
    std::map<std::string, std::vector<Index>> integers; ///< The attributes that hold one or more integers.
    /// Every attribute that is a number, a list or a word, as text and by ONNX's name. TFLite's are not read.
    std::map<std::string, std::string> attributes;
    std::string name;

    /// The name of the input at this index, or empty if the node has no such input.
    [[nodiscard]] std::string input(std::size_t at) const { return at < inputs.size() ? inputs[at] : ""; }
    [[nodiscard]] Index integer(const std::string& key, Index fallback) const;
    [[nodiscard]] bool requantizes() const { return type == "QuantizeLinear" || type == "DequantizeLinear"; }
};

/// An input that the graph declares.
struct GraphInput {
    std::string name;
    std::optional<DType> dtype; ///< Nothing unless it is a tensor of real numbers.
    std::optional<Shape> shape; ///< A dynamic size is -1.
    std::optional<Quantization> quantization;
};

/// A constant of real numbers, which is only loaded on request. A convolution's weights are in ONNX's order of axes.
struct StoredTensor {
    Shape shape;
    std::function<Tensor()> load;
    DType dtype = DType::Float32; ///< As it is stored.
};

/// The real values that the integers of a quantized activation can stand for.
struct QuantizedRange {
    double low = 0;
    double high = 0;
    double step = 1;

    [[nodiscard]] static QuantizedRange of(DType dtype, double scale, double zeroPoint);
    [[nodiscard]] double nearestTo(double value) const;
};

using GraphMetadata = std::map<std::string, std::string>;

/// A model's main graph, whatever its file's format.
struct Graph {
    ModelFormat format = ModelFormat::Onnx;
    std::vector<GraphNode> nodes;
    std::vector<GraphInput> inputs; ///< Those that have to be fed.
    std::vector<std::string> outputs;
    std::unordered_map<std::string, StoredTensor> constants;
    GraphMetadata metadata;
    /// The files of ONNX's external data, by the location that the model gives for each.
    std::map<std::string, Path> dataFiles;
    /// LiteRT knows a tensor by its number, since names may be missing or repeated.
    std::unordered_map<std::string, Index> tensorNumbers;
    /// Of TFLite's quantized activations. ONNX has operators for that.
    std::unordered_map<std::string, QuantizedRange> ranges;

    [[nodiscard]] std::vector<const GraphNode*> consumersOf(const std::string& value) const;
    [[nodiscard]] const GraphNode* producerOf(const std::string& value) const;
    /// Null for a computed value.
    [[nodiscard]] const StoredTensor* stored(const std::string& value) const;
    /// The nodes that depend on the values of an input, and not only on its shape.
    [[nodiscard]] std::vector<const GraphNode*> nodesAfter(const std::string& input) const;
};

} // namespace ti
