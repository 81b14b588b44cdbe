#include "core/model/graph/graph.hpp"

namespace ti {

Index GraphNode::integer(const std::string& name, Index fallback) const {
    const auto found = integers.find(name);
    return found == integers.end() ? fallback : found->second.front();
}

std::vector<const GraphNode*> Graph::consumersOf(const std::string& value) const {
    std::vector<const GraphNode*> consumers;
    for (const GraphNode& node : nodes)
        if (std::ranges::count(node.inputs, value) > 0)
            consumers.push_back(&node);
    return consumers;
}

const GraphNode* Graph::producerOf(const std::string& value) const {
    const auto found = std::ranges::find_if(nodes, [&](const GraphNode& node) { return node.outputs[0] == value; });
    return found == nodes.end() ? nullptr : &*found;
}

const StoredTensor* Graph::stored(const std::string& value) const {
    const auto found = constants.find(value);
    return found == constants.end() ? nullptr : &found->second;
}

} // namespace ti
