#pragma once

#include "core/io/containers/onnx_tensor.hpp"
#include "core/io/files/input_file.hpp"

#include <set>
#include <unordered_map>

namespace ti {

struct OnnxNode {
    std::string type; ///< The operator, prefixed with its domain unless it behaves like the standard ONNX operator.
    std::vector<std::string> inputs;
    std::vector<std::string> outputs;
    std::map<std::string, std::vector<Index>> integers; ///< The attributes that hold one or more integers.
    std::optional<OnnxTensor> value;                    ///< The value of a Constant node.

    /// The name of the input at this index, or empty if the node has no such input.
    [[nodiscard]] std::string input(std::size_t at) const { return at < inputs.size() ? inputs[at] : ""; }
    [[nodiscard]] Index integer(const std::string& name, Index fallback) const;
};

/// An input that the graph declares.
struct OnnxInput {
    std::string name;
    Index dataType = 0;
    std::optional<Shape> shape; ///< A dynamic size is -1.
};

/// An ONNX model's main graph. The weights are not copied, and are only loaded on request.
class OnnxModel {
public:
    [[nodiscard]] static bool isIn(const Bytes& bytes);
    /// External data is looked for in `folder`.
    OnnxModel(const Bytes& bytes, Path folder);

    [[nodiscard]] const std::vector<OnnxNode>& nodes() const { return m_nodes; }
    /// The inputs that have to be fed, without the initializers.
    [[nodiscard]] const std::vector<OnnxInput>& inputs() const { return m_inputs; }
    [[nodiscard]] const std::vector<std::string>& outputs() const { return m_outputs; }
    [[nodiscard]] const std::map<std::string, std::string>& metadata() const { return m_metadata; }
    /// The paths of the external data files, keyed by the location that the model gives for each. Rejects a file that
    /// is missing or is outside the model's folder.
    [[nodiscard]] std::map<std::string, Path> dataFiles() const;

    [[nodiscard]] std::vector<const OnnxNode*> consumersOf(const std::string& value) const;
    [[nodiscard]] const OnnxNode* producerOf(const std::string& value) const;
    /// The tensor of an initializer or a Constant node. Returns null for a computed value.
    [[nodiscard]] const OnnxTensor* stored(const std::string& value) const;
    [[nodiscard]] Tensor load(const OnnxTensor& stored) const;

private:
    void readGraph(const Bytes& graph);
    [[nodiscard]] Path dataFileOf(const OnnxTensor& stored) const;

    Path m_folder;
    std::vector<OnnxNode> m_nodes;
    std::vector<OnnxInput> m_inputs;
    std::vector<std::string> m_outputs;
    std::map<std::string, std::string> m_metadata;
    std::unordered_map<std::string, OnnxTensor> m_initializers;
    std::unordered_map<std::string, std::size_t> m_producers;
};

/// The bytes to append to a serialized model, so that these intermediate values become outputs.
[[nodiscard]] std::string onnxOutputsAppendix(const std::vector<std::string>& values);

} // namespace ti
