#include "core/model/layers/activations.hpp"

#include "core/io/quantization.hpp"
#include "core/meaning/kinds/clues.hpp"
#include "core/model/checkpoint.hpp"
#include "core/ops/pipeline.hpp"
#include "core/ops/values/cast.hpp"
#include "core/platform/parallel.hpp"

#include <cstring>
#include <set>

namespace ti {
namespace {

Precision precisionOf(DType dtype) {
    if (sizeOf(dtype) == 1)
        return kInt8Precision;
    if (dtype == DType::BFloat16)
        return kBFloat16Precision;
    return dtype == DType::Float16 || dtype == DType::Int16 ? kFloat16Precision : kFloat32Precision;
}

/// The place of the scale among the inputs of one of ONNX's quantized operators. The zero point follows it.
std::optional<std::size_t> placeOfScale(const GraphNode& node) {
    const std::string type = node.type.substr(node.type.rfind('.') + 1);
    if (type == "QuantizeLinear" || type == "DequantizeLinear")
        return 1;
    if (type == "QLinearConcat")
        return 0;
    if (type == "QLinearConv" || type == "QGemm") // These may have a bias.
        return type == "QGemm" ? 7 : 6;
    return type.starts_with("QLinear") && node.inputs.size() > 2 ? std::optional(node.inputs.size() - 2) : std::nullopt;
}

std::optional<Quantization> quantizationAt(const Graph& graph, const GraphNode& node) {
    const std::optional<std::size_t> place = placeOfScale(node);
    const auto scalarAt = [&](std::size_t at) {
        const StoredTensor* stored = graph.stored(node.input(at));
        return stored != nullptr && elementCount(stored->shape) == 1 ? stored->load().values() : std::vector<double>();
    };
    if (!place)
        return std::nullopt;
    const Quantization found{scalarAt(*place),
                             node.input(*place + 1).empty() ? std::vector{0.0} : scalarAt(*place + 1)};
    return found.scales.empty() || found.zeroPoints.empty() || !(found.scales[0] > 0) ? std::nullopt
                                                                                      : std::optional(found);
}

Tensor realValuesOf(const Tensor& integers, const Quantization& quantization) {
    std::vector<float> values;
    for (const float value : floatsOf(integers))
        values.push_back(static_cast<float>((value - quantization.zeroPoints[0]) * quantization.scales[0]));
    return Tensor::ofFloats(std::move(values), integers.shape);
}

/// Nothing for indices and sizes, and for integers that the next node dequantizes.
std::optional<Activation> activationOf(const LayerValues& run, const Graph& graph, const GraphNode& node,
                                       const std::string& name) {
    const auto found = run.values.find(name);
    if (found == run.values.end() || found->second.tensor.size() == 0)
        return std::nullopt;
    const auto& [tensor, dtype] = found->second;
    Activation layer{.name = name,
                     .values = tensor,
                     .node = &node,
                     .isFloat16 = dtype == DType::Float16,
                     .isOutput = std::ranges::count(graph.outputs, name) > 0};
    if (const auto range = graph.ranges.find(name); range != graph.ranges.end()) {
        layer.range = range->second;
        return layer;
    }
    const std::optional<Quantization> quantization = quantizationAt(graph, node);
    if (!quantization)
        return isFloat(dtype) || layer.isOutput ? std::optional(layer) : std::nullopt;
    const auto dequantizes = [](const GraphNode* next) { return next->type == "DequantizeLinear"; };
    if (node.type == "QuantizeLinear" && !layer.isOutput && std::ranges::all_of(graph.consumersOf(name), dequantizes))
        return std::nullopt;
    const auto integers = isFloat(dtype) ? run.values.find(node.input(0)) : found;
    if (integers != run.values.end())
        layer.range =
            QuantizedRange::of(integers->second.computedIn, quantization->scales[0], quantization->zeroPoints[0]);
    if (!isFloat(dtype))
        layer.values = realValuesOf(tensor, *quantization);
    return layer;
}

void linkChildren(std::vector<Activation>& layers) {
    for (Index number = 0; number < std::ssize(layers); ++number)
        for (const Index parent : layers[number].parents)
            layers[parent].children.push_back(number);
}

/// Runtimes hand out float32 whatever they have computed in, but the values still show it.
Precision precisionShownBy(const Tensor& values) {
    constexpr Index kSampled = 4096;
    constexpr std::size_t kInt8Levels = 256;
    std::set<float> distinct;
    for (Index number = 0; number < kSampled; ++number)
        distinct.insert(std::max(0.F, floatsOf(values)[scatter(number, values.size())]));
    const Tensor sample = Tensor::ofFloats({distinct.begin(), distinct.end()}, {std::ssize(distinct)});
    for (const DType dtype : {DType::BFloat16, DType::Float16})
        if (Pipeline{op::Cast{dtype}}.apply(sample).values() == sample.values())
            return precisionOf(dtype);
    return distinct.size() <= kInt8Levels && values.size() >= kSampled ? kInt8Precision : kFloat32Precision;
}

/// Images have 1, 3 or 4 channels at one end. A grey image or a volume is told from tokens only by its name.
bool isFeatureMap(const Entry& entry) {
    const Shape& shape = entry.shape;
    if (!entry.problem.empty() || !isFloat(entry.dtype) || (shape.size() != 3 && shape.size() != 4))
        return false;
    const bool hasBatch = shape.size() == 4 || shape[0] == 1;
    if (isChannelLike(shape[hasBatch ? 1 : 0]) || isChannelLike(shape.back()))
        return false;
    return !Clues(entry).says({"image", "img", "mask", "depth", "volume", "label", "target", "frame"});
}

} // namespace

Activations Activations::ofRun(LayerValues run, const Tensor& input) {
    Activations all{.graph = std::make_shared<const Graph>(std::move(run.graph)), .file = run.file};
    const Graph& graph = *all.graph;
    all.layers.push_back({.name = run.input, .values = asFloat32(input)});
    if (const auto range = graph.ranges.find(run.input); range != graph.ranges.end())
        all.layers[0].range = range->second;
    std::unordered_map<std::string, std::set<Index>> shownBy{{run.input, {0}}};
    for (const GraphNode* node : graph.nodesAfter(run.input)) {
        std::set<Index> parents;
        for (const std::string& value : node->inputs)
            parents.insert(shownBy[value].begin(), shownBy[value].end());
        if (const StoredTensor* weights = all.weightsOf(node))
            all.precision = coarserOf(all.precision, precisionOf(weights->dtype));
        if (node->type.find("Quantize") != std::string::npos || node->type.ends_with("NBits"))
            all.precision = kInt8Precision;
        for (const std::string& name : node->outputs) {
            std::optional<Activation> layer = activationOf(run, graph, *node, name);
            shownBy[name] = layer ? std::set{std::ssize(all.layers)} : parents;
            if (!layer)
                continue;
            if (const DType dtype = run.values.at(name).computedIn; isFloat(dtype))
                all.precision = coarserOf(all.precision, precisionOf(dtype));
            layer->parents.assign(parents.begin(), parents.end());
            all.layers.push_back(std::move(*layer));
        }
    }
    // Weights alone may be quantized, by nodes that do not depend on the input.
    const auto dequantizes = [](const GraphNode& node) { return node.type == "DequantizeLinear"; };
    if (!graph.ranges.empty() || std::ranges::any_of(graph.nodes, dequantizes))
        all.precision = kInt8Precision;
    linkChildren(all.layers);
    return all;
}

Activations Activations::ofFile(const Source& source, const Control& control) {
    std::vector<const Entry*> entries;
    for (const Entry& entry : source.entries())
        if (entry.problem.empty() && elementCount(entry.shape) > 0)
            entries.push_back(&entry);
    // Safetensors sorts the names as text, which puts layer10 before layer2.
    if (std::ranges::is_sorted(entries, {}, &Entry::name))
        std::ranges::stable_sort(
            entries, [](const Entry* a, const Entry* b) { return strverscmp(a->name.c_str(), b->name.c_str()) < 0; });
    Activations all{std::make_shared<const Graph>(Graph{.format = ModelFormat::Saved}),
                    std::vector<Activation>(entries.size())};
    std::vector<Precision> precisions(entries.size());
    parallelFor(std::ssize(entries), control, [&](Index number) {
        const Tensor stored = source.load(*entries[number], control.silent());
        Activation& layer = all.layers[number];
        layer = {.name = entries[number]->name, .values = asFloat32(stored)};
        precisions[number] = precisionShownBy(layer.values);
        layer.isFloat16 = precisions[number] == kFloat16Precision;
        if (number > 0)
            layer.parents = {number - 1};
    });
    // An image or a dead layer has few values in any precision, so the typical layer counts.
    std::ranges::sort(precisions, {}, &Precision::floor);
    all.precision = precisions.at(precisions.size() / 2);
    all.layers.back().isOutput = true;
    linkChildren(all.layers);
    return all;
}

const StoredTensor* Activations::weightsOf(const GraphNode* node) const {
    const std::string name = nameOfWeights(node);
    return name.empty() ? nullptr : graph->stored(name);
}

std::string Activations::nameOfWeights(const GraphNode* node) const {
    const auto has = [&](std::string_view word) { return node->type.find(word) != std::string::npos; };
    if (node == nullptr || !(has("Conv") || has("Gemm") || has("MatMul")))
        return "";
    constexpr int kLongestDerivation = 4;
    for (std::string value : node->inputs) {
        for (int step = 0; step < kLongestDerivation; ++step) {
            if (const StoredTensor* stored = graph->stored(value); stored != nullptr && stored->shape.size() >= 2)
                return value;
            const GraphNode* producer = graph->producerOf(value);
            const bool keepsValues = producer != nullptr && (producer->type == "Identity" || producer->type == "Cast" ||
                                                             producer->requantizes());
            if (!keepsValues)
                break;
            value = producer->input(0);
        }
    }
    return "";
}

bool holdsActivations(const Source& source) {
    constexpr Index kFewestLayers = 4;
    const auto maps = std::ranges::count_if(source.entries(), isFeatureMap);
    const auto floats =
        std::ranges::count_if(source.entries(), [](const Entry& entry) { return isFloat(entry.dtype); });
    const bool areMostlyFloats = 5 * floats >= 4 * std::ssize(source.entries());
    return maps >= kFewestLayers && areMostlyFloats && !source.holdsImages() && !isCheckpoint(source);
}

Tensor asFloat32(const Tensor& tensor) {
    Tensor real = (tensor.quantization ? dequantized(tensor) : tensor).contiguous();
    const bool isAligned = std::bit_cast<std::uintptr_t>(real.first()) % alignof(float) == 0;
    if (real.dtype() == DType::Float32 && !real.encoding.swapped && isAligned)
        return real;
    std::vector<float> values(real.size());
    readElements(real.encoding, real.first(), sizeOf(real.dtype()), values);
    return Tensor::ofFloats(std::move(values), real.shape);
}

std::span<const float> floatsOf(const Tensor& tensor) {
    return {reinterpret_cast<const float*>(tensor.first()), static_cast<std::size_t>(tensor.size())};
}

ImageView channelsOf(const Tensor& activation, double proportions) {
    Tensor item = activation;
    while (item.rank() > 3 || (item.rank() > 1 && item.shape[0] == 1))
        item = item.row(0);
    const Shape& shape = item.shape;
    if (item.rank() == 3 && std::ranges::max(shape) < item.size()) {
        const auto misfitFrom = [&](std::size_t axis) {
            return std::abs(
                std::log(static_cast<double>(shape[axis + 1]) / static_cast<double>(shape[axis]) / proportions));
        };
        return viewOf(item, misfitFrom(0) < misfitFrom(1) ? Layout::HWC : Layout::CHW);
    }
    if (item.rank() == 2)
        return viewOf(item, Layout::HW);
    auto rows = static_cast<Index>(std::sqrt(item.size()));
    while (item.size() % rows != 0)
        --rows;
    return viewOf(Tensor::packed(item.contiguous().bytes, item.encoding, {rows, item.size() / rows}), Layout::HW);
}

} // namespace ti
