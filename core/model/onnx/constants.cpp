#include "core/model/onnx/constants.hpp"

namespace ti {
namespace {

/// The first layer of the largest vision transformers has half as many weights.
constexpr Index kMostConstantValues = 8'000'000;
/// Exporters put two or three nodes between a weight and its use. A damaged graph may have a cycle.
constexpr int kLongestDerivation = 6;

/// Follows a value back through the nodes that only copy, cast or reshape it, and returns the name of its origin.
std::string originOf(const OnnxModel& model, std::string value) {
    constexpr std::array<std::string_view, 5> kKeepValues{"Identity", "Cast", "Reshape", "Unsqueeze", "Squeeze"};
    for (int step = 0; step < kLongestDerivation; ++step) {
        const OnnxNode* node = model.producerOf(value);
        if (node == nullptr || std::ranges::count(kKeepValues, node->type) == 0)
            break;
        value = node->input(0);
    }
    return value;
}

std::optional<Tensor> storedIn(const OnnxModel& model, const std::string& value) {
    const OnnxTensor* stored = model.stored(originOf(model, value));
    if (stored == nullptr || stored->holdsStrings || !findDType(&DTypeInfo::onnxCode, stored->dataType) ||
        elementCount(stored->shape) > kMostConstantValues)
        return std::nullopt;
    return model.load(*stored);
}

} // namespace

std::optional<Tensor> constantIn(const OnnxModel& model, const std::string& value) {
    const OnnxNode* node = model.producerOf(originOf(model, value));
    if (node == nullptr || node->type != "DequantizeLinear")
        return storedIn(model, value);
    // Quantization-aware training leaves float weights, which pass through QuantizeLinear and DequantizeLinear.
    if (const OnnxNode* before = model.producerOf(originOf(model, node->input(0)));
        before != nullptr && before->type == "QuantizeLinear")
        return storedIn(model, before->input(0));
    return dequantizedIn(model, node->input(0), node->input(1), node->input(2));
}

std::optional<Tensor> dequantizedIn(const OnnxModel& model, const std::string& value, const std::string& scale,
                                    const std::string& zeroPoint) {
    const std::optional<Tensor> whole = storedIn(model, value);
    const std::optional<Tensor> scales = scale.empty() ? Tensor::ofFloats({1}, {}) : storedIn(model, scale);
    const std::optional<Tensor> zeros = zeroPoint.empty() ? Tensor::ofFloats({0}, {}) : storedIn(model, zeroPoint);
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
