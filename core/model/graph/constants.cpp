#include "core/model/graph/constants.hpp"

namespace ti {
namespace {

/// The first layer of the largest vision transformers has half as many weights.
constexpr Index kMostConstantValues = 8'000'000;
/// Exporters put two or three nodes between a weight and its use. A damaged graph may have a cycle.
constexpr int kLongestDerivation = 6;

/// Follows a value back through the nodes that only copy, cast or reshape it, and returns the name of its origin.
std::string originOf(const Graph& graph, std::string value) {
    constexpr std::array<std::string_view, 5> kKeepValues{"Identity", "Cast", "Reshape", "Unsqueeze", "Squeeze"};
    for (int step = 0; step < kLongestDerivation; ++step) {
        const GraphNode* node = graph.producerOf(value);
        if (node == nullptr || std::ranges::count(kKeepValues, node->type) == 0)
            break;
        value = node->input(0);
    }
    return value;
}

std::optional<Tensor> storedIn(const Graph& graph, const std::string& value) {
    const StoredTensor* stored = graph.stored(originOf(graph, value));
    if (stored == nullptr || elementCount(stored->shape) > kMostConstantValues)
        return std::nullopt;
    return stored->load();
}

} // namespace

std::optional<Tensor> constantIn(const Graph& graph, const std::string& value) {
    const GraphNode* node = graph.producerOf(originOf(graph, value));
    if (node == nullptr || node->type != "DequantizeLinear")
        return storedIn(graph, value);
    // Quantization-aware training leaves float weights, which pass through QuantizeLinear and DequantizeLinear.
    if (const GraphNode* before = graph.producerOf(originOf(graph, node->input(0)));
        before != nullptr && before->type == "QuantizeLinear")
        return storedIn(graph, before->input(0));
    return dequantizedIn(graph, node->input(0), node->input(1), node->input(2));
}

std::optional<Tensor> dequantizedIn(const Graph& graph, const std::string& value, const std::string& scale,
                                    const std::string& zeroPoint) {
    const std::optional<Tensor> whole = storedIn(graph, value);
    const std::optional<Tensor> scales = scale.empty() ? Tensor::ofFloats({1}, {}) : storedIn(graph, scale);
    const std::optional<Tensor> zeros = zeroPoint.empty() ? Tensor::ofFloats({0}, {}) : storedIn(graph, zeroPoint);
    if (!whole || !scales || !zeros || whole->size() == 0)
        return std::nullopt;
    for (const Index count : {scales->size(), zeros->size()})
        if (count != 1 && (whole->rank() == 0 || count != whole->shape[0]))
            return std::nullopt;
    const std::vector<double> factors = scales->values();
    const std::vector<double> offsets = zeros->values();
    std::vector<float> values;
    const auto size = static_cast<std::size_t>(whole->size());
    for (const double number : whole->values()) {
        const std::size_t at = values.size();
        values.push_back(
            static_cast<float>((number - offsets[at * offsets.size() / size]) * factors[at * factors.size() / size]));
    }
    return Tensor::ofFloats(std::move(values), whole->shape);
}

} // namespace ti
