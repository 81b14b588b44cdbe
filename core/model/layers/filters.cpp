#include "core/model/layers/filters.hpp"

#include "core/base/printable.hpp"
#include "core/model/graph/constants.hpp"
#include "core/ops/axes/transpose.hpp"

#include <numeric>

namespace ti {
namespace {

/// ONNX keeps the zero point of unsigned weights in the next unsigned constant among the same node's inputs.
std::string zeroPointOf(const Graph& graph, const std::string& weights) {
    for (const GraphNode* node : graph.consumersOf(weights))
        for (auto input = std::ranges::find(node->inputs, weights) + 1; input != node->inputs.end(); ++input)
            if (const StoredTensor* stored = graph.stored(*input); stored != nullptr && stored->dtype == DType::UInt8)
                return *input;
    return "";
}

bool hasInputsFirst(const Graph& graph, const GraphNode& node) {
    if (node.type == "ConvTranspose")
        return graph.format != ModelFormat::Tflite;
    const bool isConvolution = node.type.find("Conv") != std::string::npos;
    return graph.format == ModelFormat::Onnx && !isConvolution && node.integer("transB", 0) == 0;
}

Tensor loadFilters(const Graph& graph, const GraphNode& node, const std::string& name) {
    const StoredTensor& stored = *graph.stored(name);
    std::optional<Tensor> centred;
    if (graph.format == ModelFormat::Onnx && stored.dtype == DType::UInt8)
        centred = dequantizedIn(graph, name, "", zeroPointOf(graph, name));
    Tensor weights = centred ? *centred : stored.load();
    if (hasInputsFirst(graph, node)) {
        op::Transpose transpose{countingUp(weights.rank())};
        std::swap(transpose.order[0], transpose.order[1]);
        weights = transpose.apply(weights);
    }
    // The copy keeps a later export to the same file from changing them.
    const Tensor floats = asFloat32(weights);
    return Tensor::ofFloats({floatsOf(floats).begin(), floatsOf(floats).end()}, floats.shape);
}

} // namespace

std::optional<Filters> filtersBefore(const Activations& model, Index layer) {
    // A convolution may be followed by a BatchNorm and a ReLU, and each of the three by its rounding.
    constexpr int kLongestWay = 6;
    for (int step = 0; step < kLongestWay; ++step) {
        const Activation& own = model.layers[layer];
        if (const std::string name = model.nameOfWeights(own.node); !name.empty()) {
            if (elementCount(model.graph->stored(name)->shape) == 0)
                return std::nullopt;
            const auto load = [graph = model.graph, node = own.node, file = model.file, name] {
                Tensor filters = loadFilters(*graph, *node, name);
                if (file)
                    file->requireUndisturbed();
                return filters;
            };
            return Filters{printable(own.name), load};
        }
        if (own.parents.size() != 1)
            break;
        layer = own.parents[0];
    }
    return std::nullopt;
}

Tensor scaledLike(const Tensor& a, const Tensor& b) {
    const auto dot = [](std::span<const float> x, std::span<const float> y) {
        return std::inner_product(x.begin(), x.end(), y.begin(), 0.0, std::plus(), std::multiplies<double>());
    };
    const Index length = a.size() / a.shape[0];
    std::vector<float> scaled;
    scaled.reserve(b.size());
    for (Index start = 0; start < a.size(); start += length) {
        const std::span<const float> original = floatsOf(a).subspan(start, length);
        const std::span<const float> filter = floatsOf(b).subspan(start, length);
        const double squares = dot(filter, filter);
        const double ratio = squares > 0 ? std::sqrt(dot(original, original) / squares) : 1;
        // A BatchNorm's scale may be negative.
        const double factor = std::copysign(ratio, dot(original, filter));
        for (const float weight : filter)
            scaled.push_back(static_cast<float>(weight * factor));
    }
    return Tensor::ofFloats(std::move(scaled), a.shape);
}

} // namespace ti
