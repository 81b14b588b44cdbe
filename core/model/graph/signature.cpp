#include "core/model/graph/signature.hpp"

#include "core/base/english.hpp"
#include "core/base/error.hpp"
#include "core/base/printable.hpp"
#include "core/model/graph/input_walk.hpp"

namespace ti {
namespace {

/// CIFAR's images have 32 pixels a side and MNIST's 28, and text lines are 16 high or more.
constexpr Index kShortestImageSide = 8;

bool suitsImages(const InputForm& form) {
    const auto isSide = [&](AxisRole role) {
        return form.sizeOf(role) == InputForm::kAnySize || form.sizeOf(role) >= kShortestImageSide;
    };
    return isChannelLike(form.sizeOf(AxisRole::Channel)) && isSide(AxisRole::Height) && isSide(AxisRole::Width);
}

std::optional<InputForm> asImageInput(const Graph& graph, const GraphInput& input) {
    const std::optional<DType>& dtype = input.dtype;
    // TensorFlow.js has no uint8, so its models take their pixels as int32.
    constexpr std::array kPixelIntegers{DType::UInt8, DType::Int8, DType::Int32, DType::Int64};
    if (!dtype || (!isFloat(*dtype) && std::ranges::count(kPixelIntegers, *dtype) == 0))
        return std::nullopt;
    InputForm form{input.name, input.shape.value_or(Shape(4, InputForm::kAnySize)), *dtype};
    form.quantization = input.quantization;
    if (form.shape.size() != 3 && form.shape.size() != 4)
        return std::nullopt;
    for (const Layout layout : layoutsOfRank(static_cast<int>(form.shape.size()))) {
        form.layout = layout;
        // With three axes, a first axis of size 1 could equally be a batch of one audio clip or text.
        if (suitsImages(form) && (isBatched(layout) || form.sizeOf(AxisRole::Channel) == 3))
            return form;
    }
    // Exports from transformers leave every size dynamic, so the channel count comes from the first layer.
    const std::optional<Stem> stem = cluesNearInput(graph, input.name).stem;
    if (!stem || form.shape.size() != 4)
        return std::nullopt;
    const bool isTransposed = std::ranges::any_of(graph.consumersOf(input.name),
                                                  [](const GraphNode* node) { return node->type == "Transpose"; });
    form.layout = isTransposed ? Layout::NHWC : Layout::NCHW;
    if (Index& channels = form.shape[isTransposed ? 3 : 1]; channels == InputForm::kAnySize)
        channels = stem->channels;
    return suitsImages(form) ? std::optional(form) : std::nullopt;
}

std::string describeInput(const GraphInput& input) {
    const std::optional<DType>& dtype = input.dtype;
    return fmt::format("'{}' is {} {}", printable(input.name), dtype ? nameOf(*dtype) : "no tensor of numbers",
                       input.shape ? InputForm{.shape = *input.shape}.shapeText() : "of any shape");
}

} // namespace

InputForm imageInputOf(const Graph& graph) {
    std::vector<InputForm> forms;
    // Each input may cost a walk through the graph. Recurrent models have a few dozen inputs for their state.
    constexpr std::size_t kMostInputsTried = 64;
    for (const GraphInput& input : std::span(graph.inputs).first(std::min(graph.inputs.size(), kMostInputsTried)))
        if (const std::optional<InputForm> form = asImageInput(graph, input))
            forms.push_back(*form);
    // A colour image is preferred to a one-channel input, which may be a mask.
    std::ranges::stable_partition(forms, [](const InputForm& form) { return form.sizeOf(AxisRole::Channel) >= 3; });
    if (!forms.empty())
        return forms.front();
    constexpr std::size_t kMostNamed = 4;
    std::vector<std::string> inputs;
    for (const GraphInput& input : std::span(graph.inputs).first(std::min(graph.inputs.size(), kMostNamed)))
        inputs.push_back(describeInput(input));
    reject("this model takes no images of 1, 3 or 4 channels: {}", inputs.empty() ? "it has no input" : listed(inputs));
}

std::vector<std::string> layersToWatch(const Graph& graph) {
    // The first third of the layers is skipped, since it follows the input's scale whatever the model was trained on.
    // _live_model.py chooses its layers in the same way.
    constexpr std::size_t kSteps = 8;
    constexpr std::size_t kFirstStep = 3;
    // The method was validated on deep networks, and misleads on shallow ones. Shallow networks are judged by their
    // outputs, which count as weaker evidence.
    constexpr std::size_t kFewestLayers = 10;
    const auto outputsOf = [&](std::initializer_list<std::string_view> types) {
        std::vector<std::string> values;
        for (const GraphNode& node : graph.nodes)
            if (std::ranges::count(types, node.type) > 0 && (node.type != "MatMul" || graph.stored(node.input(1))))
                values.push_back(node.outputs.front());
        return values;
    };
    std::vector<std::string> layers = outputsOf({"Conv", "FusedConv", "QLinearConv"});
    if (layers.size() < kFewestLayers)
        layers = outputsOf({"Conv", "MatMul", "Gemm"});
    std::vector<std::string> watched;
    for (std::size_t step = kFirstStep; step <= kSteps && layers.size() >= kFewestLayers; ++step)
        if (const std::string& layer = layers[step * (layers.size() - 1) / kSteps];
            std::ranges::count(watched, layer) + std::ranges::count(graph.outputs, layer) == 0)
            watched.push_back(layer);
    return watched;
}

} // namespace ti
