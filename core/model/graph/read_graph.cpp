#include "core/model/graph/read_graph.hpp"

#include "core/model/onnx/onnx_graph.hpp"
#include "core/model/tflite/tflite_graph.hpp"

#include <set>

namespace ti {
namespace {

/// ONNX requires each node to follow its inputs, but converters append nodes at the end, and runtimes accept that.
void sortTopologically(std::vector<GraphNode>& nodes) {
    std::unordered_map<std::string, std::size_t> producers;
    for (std::size_t number = 0; number < nodes.size(); ++number)
        for (const std::string& value : nodes[number].outputs)
            producers.emplace(value, number);
    producers.erase("");
    std::vector<std::vector<std::size_t>> consumers(nodes.size());
    std::vector<Index> awaited(nodes.size());
    std::set<std::size_t> ready;
    for (std::size_t number = 0; number < nodes.size(); ++number) {
        for (const std::string& value : nodes[number].inputs)
            if (const auto producer = producers.find(value); producer != producers.end()) {
                consumers[producer->second].push_back(number);
                ++awaited[number];
            }
        if (awaited[number] == 0)
            ready.insert(number);
    }
    std::vector<GraphNode> sorted;
    while (!ready.empty()) {
        const std::size_t next = ready.extract(ready.begin()).value();
        sorted.push_back(nodes[next]);
        for (const std::size_t consumer : consumers[next])
            if (--awaited[consumer] == 0)
                ready.insert(consumer);
    }
    if (sorted.size() == nodes.size()) // A cycle is for the runtime to refuse.
        nodes = std::move(sorted);
}

} // namespace

Graph readGraph(const Path& path, const Bytes& bytes) {
    const bool isTflite = looksLikeTfliteModel(bytes) || (extensionOf(path) == ".tflite" && !looksLikeOnnxModel(bytes));
    Graph graph = isTflite ? readTfliteGraph(bytes) : readOnnxGraph(bytes, path.parent_path());
    sortTopologically(graph.nodes);
    return graph;
}

} // namespace ti
