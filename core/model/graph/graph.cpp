#include "core/model/graph/graph.hpp"

#include <unordered_set>

namespace ti {

QuantizedRange QuantizedRange::of(DType dtype, double scale, double zeroPoint) {
    const double levels = std::exp2(8 * sizeOf(dtype));
    const double lowest = dtype == DType::UInt8 || dtype == DType::UInt16 ? 0 : -levels / 2;
    return {(lowest - zeroPoint) * scale, (lowest + levels - 1 - zeroPoint) * scale, scale};
}

double QuantizedRange::nearestTo(double value) const {
    return std::min(std::max(std::nearbyint(value / step) * step, low), high);
}

Index GraphNode::integer(const std::string& key, Index fallback) const {
    const auto found = integers.find(key);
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

std::vector<const GraphNode*> Graph::nodesAfter(const std::string& input) const {
    std::unordered_set<std::string_view> reached{input};
    std::vector<const GraphNode*> after;
    for (const GraphNode& node : nodes) {
        const auto isReached = [&](const std::string& value) { return !value.empty() && reached.contains(value); };
        // The branches of these use values of the main graph that they do not list.
        const bool hasBranches = node.type == "If" || node.type == "Loop";
        if (node.type == "Shape" || (!hasBranches && std::ranges::none_of(node.inputs, isReached)))
            continue;
        reached.insert(node.outputs.begin(), node.outputs.end());
        after.push_back(&node);
    }
    return after;
}

} // namespace ti
