#include "core/model/tflite/tflite_graph.hpp"

#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/io/quantization.hpp"
#include "core/model/tflite/flat_vectors.hpp"
#include "core/model/tflite/tflite_metadata.hpp"
#include "core/ops/axes/transpose.hpp"
#include "core/ops/pipeline.hpp"
#include "core/ops/values/cast.hpp"

#include <tflite_model_generated.h>

namespace ti {
namespace {

// The codes of TFLite's built-in operators that need more than a new name.
constexpr int kConvolution = 3;
constexpr int kDepthwiseConvolution = 4;
constexpr int kQuantize = 114;

std::string onnxNameOf(int code) {
    // clang-format off
    static const std::map<int, std::string> names{
        {0, "Add"}, {1, "AveragePool"}, {2, "Concat"}, {kConvolution, "Conv"}, {kDepthwiseConvolution, "Conv"},
        {6, "Identity"}, {9, "Gemm"}, {14, "Sigmoid"}, {17, "MaxPool"}, {18, "Mul"}, {19, "Relu"}, {21, "Clip"},
        {22, "Reshape"}, {23, "Resize"}, {25, "Softmax"}, {28, "Tanh"}, {34, "Pad"}, {36, "Gather"}, {39, "Transpose"},
        {40, "ReduceMean"}, {41, "Sub"}, {42, "Div"}, {43, "Squeeze"}, {45, "Slice"}, {47, "Exp"}, {48, "TopK"},
        {49, "Split"}, {53, "Cast"}, {54, "PRelu"}, {60, "Pad"}, {65, "Slice"}, {67, "ConvTranspose"}, {70, "Unsqueeze"},
        {77, "Shape"}, {97, "Resize"}, {98, "LeakyRelu"}, {100, "Pad"}, {kQuantize, "Identity"}, {117, "HardSwish"},
        {126, "MatMul"}};
    // clang-format on
    const auto found = names.find(code);
    return found == names.end() ? fmt::format("tflite.{}", code) : found->second;
}

std::optional<DType> dtypeOfTflite(int type) {
    using enum DType;
    static const std::map<int, DType> dtypes{{0, Float32}, {1, Float16}, {2, Int32},    {3, UInt8},    {4, Int64},
                                             {6, Bool},    {7, Int16},   {9, Int8},     {10, Float64}, {12, UInt64},
                                             {15, UInt32}, {16, UInt16}, {18, BFloat16}};
    const auto found = dtypes.find(type);
    return found == dtypes.end() ? std::nullopt : std::optional(found->second);
}

Shape sizesIn(const flatbuffers::Vector<std::int32_t>* sizes) {
    if (sizes != nullptr && sizes->size() > limits::kRank)
        reject("damaged: a tensor has {} axes", sizes->size());
    const std::vector<std::int32_t> numbers = elementsOf(sizes);
    return {numbers.begin(), numbers.end()};
}

std::optional<Quantization> quantizationOf(const tflite::TensorTable& tensor) {
    const tflite::QuantizationTable* table = tensor.quantization();
    if (table == nullptr || table->scale() == nullptr || table->zero_point() == nullptr)
        return std::nullopt;
    Quantization quantization{{table->scale()->begin(), table->scale()->end()}, {}, table->axis()};
    // Converters do not always align these 64-bit numbers.
    quantization.zeroPoints.resize(table->zero_point()->size());
    readElements({DType::Int64}, reinterpret_cast<const std::byte*>(table->zero_point()->Data()), sizeOf(DType::Int64),
                 std::span(quantization.zeroPoints));
    const bool isUsable = !quantization.scales.empty() &&
                          quantization.scales.size() == quantization.zeroPoints.size() &&
                          std::isnormal(quantization.scales[0]) && quantization.scales[0] > 0;
    return isUsable ? std::optional(quantization) : std::nullopt;
}

template <class Element>
const Element& elementAt(const std::vector<Element>& elements, Index number, std::string_view what) {
    if (number < 0 || number >= std::ssize(elements))
        reject("damaged: it refers to {} that it does not have", what);
    return elements[number];
}

class TfliteReader {
public:
    TfliteReader(Bytes file, const tflite::ModelTable& model)
        : m_file(std::move(file)), m_model(model), m_subgraph(*elementAt(elementsOf(model.subgraphs()), 0, "a graph")),
          m_tensors(elementsOf(m_subgraph.tensors())), m_buffers(elementsOf(model.buffers())),
          m_codes(elementsOf(model.operator_codes())) {}

    Graph read() && {
        const auto operators = elementsOf(m_subgraph.operators());
        if (std::ssize(m_tensors) + std::ssize(operators) > limits::kEntries)
            reject("its graph has more than the limit of {} nodes and tensors", limits::kEntries);
        for (const tflite::TensorTable* tensor : m_tensors)
            addTensor(*tensor);
        for (const int number : elementsOf(m_subgraph.inputs()))
            addInput(number);
        m_graph.outputs = namesOf(m_subgraph.outputs());
        for (const tflite::Operator* operation : operators)
            addNode(*operation);
        Bytes metadata;
        for (const tflite::NamedBuffer* named : elementsOf(m_model.metadata()))
            if (flatbuffers::GetString(named->name()) == "TFLITE_METADATA")
                metadata = dataOf(named->buffer());
        m_graph.metadata = tfliteMetadataIn(metadata, m_file);
        return std::move(m_graph);
    }

private:
    [[nodiscard]] Bytes dataOf(Index number) const {
        if (number == 0) // The first buffer is always empty, and some writers leave it out.
            return {};
        const tflite::BufferTable& buffer = *elementAt(m_buffers, number, "a buffer");
        if (buffer.data() != nullptr)
            return m_file.slice(buffer.data()->Data() - m_file.octets(), buffer.data()->size());
        return m_file.slice(static_cast<Index>(buffer.offset()), static_cast<Index>(buffer.size()));
    }

    /// An optional input that is left out has the number -1, and gets an empty name.
    [[nodiscard]] std::vector<std::string> namesOf(const flatbuffers::Vector<std::int32_t>* numbers) const {
        std::vector<std::string> names;
        for (const int number : elementsOf(numbers))
            names.push_back(number == -1 ? "" : elementAt(m_names, number, "a tensor"));
        return names;
    }

    void addTensor(const tflite::TensorTable& tensor) {
        std::string name = flatbuffers::GetString(tensor.name());
        while (name.empty() || m_graph.tensorNumbers.contains(name))
            name += fmt::format("#{}", m_names.size());
        m_graph.tensorNumbers[name] = std::ssize(m_names);
        m_names.push_back(name);
        const Bytes data = dataOf(tensor.buffer());
        const std::optional<DType> dtype = dtypeOfTflite(tensor.type());
        if (const auto quantization = quantizationOf(tensor);
            quantization && data.size() == 0 && dtype && !isFloat(*dtype))
            m_graph.ranges[name] = QuantizedRange::of(*dtype, quantization->scales[0], quantization->zeroPoints[0]);
        if (data.size() == 0 || !dtype || tensor.sparsity() != nullptr)
            return;
        const Shape shape = sizesIn(tensor.shape());
        const auto load = [data, encoding = Encoding{*dtype}, shape, quantization = quantizationOf(tensor)] {
            Tensor stored = Tensor::packed(data, encoding, shape);
            if (!quantization || isFloat(encoding.dtype))
                return stored;
            setQuantization(stored, *quantization);
            return dequantized(stored);
        };
        m_graph.constants[name] = {shape, load, *dtype};
    }

    void addInput(int number) {
        const tflite::TensorTable& tensor = *elementAt(m_tensors, number, "a tensor");
        const bool hasSignature = !elementsOf(tensor.shape_signature()).empty();
        GraphInput input{m_names[number], dtypeOfTflite(tensor.type()),
                         sizesIn(hasSignature ? tensor.shape_signature() : tensor.shape())};
        for (Index& size : *input.shape)
            size = size > 0 ? size : -1;
        if (input.dtype == DType::UInt8 || input.dtype == DType::Int8)
            input.quantization = quantizationOf(tensor);
        m_graph.inputs.push_back(std::move(input));
    }

    /// Gives a convolution weights of its own, in ONNX's order. Float16 weights come through a DEQUANTIZE.
    void reorderWeights(GraphNode& node, bool isDepthwise) {
        const auto origin = m_copiedFrom.find(node.input(1));
        const StoredTensor* weights = m_graph.stored(origin == m_copiedFrom.end() ? node.input(1) : origin->second);
        if (weights == nullptr || weights->shape.size() != 4)
            return;
        const op::Transpose transpose{isDepthwise ? Shape{3, 0, 1, 2} : Shape{0, 3, 1, 2}};
        Shape shape;
        for (const Index axis : transpose.order)
            shape.push_back(weights->shape[axis]);
        node.inputs[1] = node.outputs[0] + "#weights";
        m_graph.constants[node.inputs[1]] = {
            shape, [load = weights->load, transpose] { return transpose.apply(load()); }, weights->dtype};
        const auto input = m_graph.tensorNumbers.find(node.input(0));
        const Shape given = input == m_graph.tensorNumbers.end() ? Shape() : sizesIn(m_tensors[input->second]->shape());
        if (isDepthwise && !given.empty())
            node.integers["group"] = {given.back()};
    }

    /// The quantization of real values has a calibrated range, which ONNX gives as two further inputs.
    void addCalibration(GraphNode& node) {
        const tflite::TensorTable& from = *m_tensors[m_graph.tensorNumbers.at(node.input(0))];
        const tflite::TensorTable& to = *m_tensors[m_graph.tensorNumbers.at(node.outputs[0])];
        const std::optional<Quantization> quantization = quantizationOf(to);
        const std::optional<DType> dtype = dtypeOfTflite(to.type());
        if (!quantization || !dtype || quantizationOf(from))
            return;
        const auto addScalar = [&](const char* suffix, double value, DType type) {
            const Tensor scalar = Pipeline{op::Cast{type}}.apply(Tensor::ofFloats({static_cast<float>(value)}, {}));
            node.inputs.push_back(node.outputs[0] + suffix);
            m_graph.constants[node.inputs.back()] = {{}, [scalar] { return Tensor(scalar); }};
        };
        node.type = "QuantizeLinear";
        addScalar("#scale", quantization->scales[0], DType::Float32);
        addScalar("#zero_point", quantization->zeroPoints[0], *dtype);
    }

    void addNode(const tflite::Operator& operation) {
        const tflite::OperatorCode& kind = *elementAt(m_codes, operation.code_index(), "an operator");
        const int code = std::max<int>(kind.short_code(), kind.code());
        GraphNode node{onnxNameOf(code), namesOf(operation.inputs()), namesOf(operation.outputs())};
        if (node.outputs.empty() || node.outputs[0].empty() || node.input(0).empty())
            return;
        if (kind.custom_name() != nullptr)
            node.type = "tflite." + kind.custom_name()->str();
        if (node.type == "Identity")
            m_copiedFrom[node.outputs[0]] = node.input(0);
        if (code == kConvolution || code == kDepthwiseConvolution)
            reorderWeights(node, code == kDepthwiseConvolution);
        if (code == kQuantize)
            addCalibration(node);
        m_graph.nodes.push_back(std::move(node));
    }

    Bytes m_file;
    const tflite::ModelTable& m_model;
    const tflite::Subgraph& m_subgraph;
    std::vector<const tflite::TensorTable*> m_tensors;
    std::vector<const tflite::BufferTable*> m_buffers;
    std::vector<const tflite::OperatorCode*> m_codes;
    std::vector<std::string> m_names; ///< By the tensor's number. They are made unique.
    std::unordered_map<std::string, std::string> m_copiedFrom;
    Graph m_graph{.format = ModelFormat::Tflite};
};

} // namespace

bool looksLikeTfliteModel(const Bytes& bytes) {
    constexpr Index kHeaderBytes = 8;
    return bytes.size() >= kHeaderBytes && tflite::ModelTableBufferHasIdentifier(bytes.data());
}

Graph readTfliteGraph(const Bytes& bytes) {
    const auto* model = looksLikeTfliteModel(bytes) ? verifiedRootIn<tflite::ModelTable>(bytes) : nullptr;
    if (model == nullptr)
        reject("damaged, or not a TFLite model: it is cut short or is no FlatBuffer");
    return TfliteReader(bytes, *model).read();
}

} // namespace ti
