#pragma once

#include "core/io/containers/onnx_tensor.hpp"
#include "core/io/files/input_file.hpp"

#include <set>
#include <unordered_map>

namespace ti {

struct OnnxNode {
    std::string type; ///< With its domain in front, unless it does what ONNX's own operator of that name does.
    std::vector<std::string> inputs;
    std::vector<std::string> outputs;
    std::map<std::string, std::vector<Index>> integers; ///< The attributes that are one or several of them.
    std::optional<OnnxTensor> value;                    ///< A Constant's, in whichever form it is given.

    /// Empty if it has no such input.
    [[nodiscard]] std::string input(std::size_t at) const { return at < inputs.size() ? inputs[at] : ""; }
    [[nodiscard]] Index integer(const std::string& name, Index usual) const;
};

/// An input that the graph declares.
struct OnnxInput {
    std::string name;
    Index dataType = 0;
    std::optional<Shape> shape; ///< With -1 for a free size.
};

/// A model's main graph, with its weights left where they are.
class OnnxModel {
public:
    [[nodiscard]] static bool isIn(const Bytes& bytes);
    /// External data is looked for in `folder`.
    OnnxModel(const Bytes& bytes, Path folder);

    [[nodiscard]] const std::vector<OnnxNode>& nodes() const { return m_nodes; }
    /// Those that have to be fed.
    [[nodiscard]] const std::vector<OnnxInput>& inputs() const { return m_inputs; }
    [[nodiscard]] const std::vector<std::string>& outputs() const { return m_outputs; }
    [[nodiscard]] const std::map<std::string, std::string>& metadata() const { return m_metadata; }
    /// The files that hold its external data. Rejects one that is missing, or is not in the model's folder.
    [[nodiscard]] std::vector<Path> dataFiles() const;
    /// The same files, as the model names them.
    [[nodiscard]] std::set<std::string> dataLocations() const;

    [[nodiscard]] std::vector<const OnnxNode*> consumersOf(const std::string& value) const;
    [[nodiscard]] const OnnxNode* producerOf(const std::string& value) const;
    /// An initializer's or a Constant's; null for a value that is computed.
    [[nodiscard]] const OnnxTensor* stored(const std::string& value) const;
    [[nodiscard]] Tensor load(const OnnxTensor& stored) const;

private:
    void takeGraph(const Bytes& graph);
    [[nodiscard]] Path dataFileOf(const OnnxTensor& stored) const;

    Path m_folder;
    std::vector<OnnxNode> m_nodes;
    std::vector<OnnxInput> m_inputs;
    std::vector<std::string> m_outputs;
    std::map<std::string, std::string> m_metadata;
    std::unordered_map<std::string, OnnxTensor> m_initializers;
    std::unordered_map<std::string, std::size_t> m_producers;
};

/// What has to be appended to a model's bytes to make outputs of these values.
[[nodiscard]] std::string onnxOutputsAppendix(const std::vector<std::string>& values);

} // namespace ti
