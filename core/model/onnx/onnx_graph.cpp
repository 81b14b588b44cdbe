#include "core/model/onnx/onnx_graph.hpp"

#include "core/base/limits.hpp"
#include "core/base/number_text.hpp"
#include "core/base/printable.hpp"
#include "core/io/containers/onnx_tensor.hpp"
#include "core/io/files/input_file.hpp"

#include <fmt/format.h>
#include <protozero/pbf_writer.hpp>

namespace ti {
namespace {

// The numbers of the fields in onnx.proto.
namespace model_proto {
constexpr std::uint32_t kIrVersion = 1;
constexpr std::uint32_t kGraph = 7;
constexpr std::uint32_t kMetadata = 14;
} // namespace model_proto
namespace graph_proto {
constexpr std::uint32_t kNode = 1;
constexpr std::uint32_t kInitializer = 5;
constexpr std::uint32_t kInput = 11;
constexpr std::uint32_t kOutput = 12;
} // namespace graph_proto
namespace node_proto {
constexpr std::uint32_t kInput = 1;
constexpr std::uint32_t kOutput = 2;
constexpr std::uint32_t kName = 3;
constexpr std::uint32_t kOpType = 4;
constexpr std::uint32_t kAttribute = 5;
constexpr std::uint32_t kDomain = 7;
} // namespace node_proto
namespace attribute_proto {
constexpr std::uint32_t kName = 1;
constexpr std::uint32_t kFloat = 2;
constexpr std::uint32_t kInt = 3;
constexpr std::uint32_t kString = 4;
constexpr std::uint32_t kTensor = 5;
constexpr std::uint32_t kFloats = 7;
constexpr std::uint32_t kInts = 8;
} // namespace attribute_proto
namespace value_info_proto {
constexpr std::uint32_t kName = 1;
constexpr std::uint32_t kType = 2;
constexpr std::uint32_t kTensorType = 1;
constexpr std::uint32_t kElementType = 1;
constexpr std::uint32_t kShape = 2;
constexpr std::uint32_t kDim = 1;
constexpr std::uint32_t kDimValue = 1;
} // namespace value_info_proto

std::optional<protozero::pbf_reader> nestedIn(std::optional<protozero::pbf_reader> message, std::uint32_t field) {
    const bool found = message && message->next(field, protozero::pbf_wire_type::length_delimited);
    return found ? std::optional(message->get_message()) : std::nullopt;
}

Index integerIn(std::optional<protozero::pbf_reader> message, std::uint32_t field) {
    return message && message->next(field, protozero::pbf_wire_type::varint) ? message->get_int64() : 0;
}

GraphInput valueInfoOf(const protozero::pbf_reader& message) {
    using namespace value_info_proto;
    protozero::pbf_reader named = message;
    const auto tensorType = nestedIn(nestedIn(message, kType), kTensorType);
    GraphInput value{named.next(kName, protozero::pbf_wire_type::length_delimited) ? named.get_string() : "",
                     findDType(&DTypeInfo::onnxCode, integerIn(tensorType, kElementType))};
    if (auto dims = nestedIn(tensorType, kShape)) {
        Shape& shape = value.shape.emplace();
        while (std::ssize(shape) < limits::kRank && dims->next(kDim, protozero::pbf_wire_type::length_delimited)) {
            const Index size = integerIn(dims->get_message(), kDimValue);
            shape.push_back(size > 0 ? size : -1);
        }
    }
    return value;
}

constexpr std::uint32_t floatField(std::uint32_t number) {
    return protozero::tag_and_type(number, protozero::pbf_wire_type::fixed32);
}

template <class Number>
OnnxTensor tensorOfNumbers(std::vector<Number> numbers, DType dtype) {
    return {
        .shape = {std::ssize(numbers)}, .dataType = infoOf(dtype).onnxCode, .raw = Bytes::owning(std::move(numbers))};
}

/// Prefixes an operator with its domain, since a custom "Conv" or "Div" may do something else. The few operators of
/// ONNX Runtime that behave like the standard ones get no prefix.
std::string qualifiedType(const std::string& type, const std::string& domain) {
    constexpr std::array<std::string_view, 3> kAlikeInRuntime{"FusedConv", "QuantizeLinear", "DequantizeLinear"};
    const bool isStandard = domain.empty() || domain == "ai.onnx";
    const bool isAlike = domain == "com.microsoft" && std::ranges::count(kAlikeInRuntime, type) > 0;
    return isStandard || isAlike ? type : domain + "." + type;
}

struct OnnxNode : GraphNode {
    std::optional<OnnxTensor> value; ///< The value of a Constant node.
};

void readAttribute(OnnxNode& node, const Bytes& message) {
    using namespace attribute_proto;
    std::string name;
    std::string word;
    std::vector<Index> integers;
    std::vector<float> floats;
    for (protozero::pbf_reader reader = protobufIn(message); reader.next();) {
        switch (reader.tag_and_type()) {
        case nestedField(kName): name = reader.get_string(); break;
        case nestedField(kString): word = reader.get_string(); break;
        case integerField(kInt):
        case integerField(kInts):
        case nestedField(kInts): takeIntegers(reader, integers); break;
        case floatField(kFloat):
        case floatField(kFloats): floats.push_back(reader.get_float()); break;
        case nestedField(kFloats):
            for (const float number : reader.get_packed_float())
                floats.push_back(number);
            break;
        case nestedField(kTensor): node.value = OnnxTensor::parse(takeBytes(reader, message)); break;
        default: reader.skip();
        }
    }
    if (name.starts_with("value_float"))
        node.value = tensorOfNumbers(floats, DType::Float32);
    if (name.starts_with("value_int"))
        node.value = tensorOfNumbers(integers, DType::Int64);
    if (!name.starts_with("value"))
        node.attributes[name] = fmt::format("{}{}{:.4g}", word, fmt::join(integers, ", "), fmt::join(floats, ", "));
    if (!integers.empty())
        node.integers[name] = std::move(integers);
}

OnnxNode nodeOf(const Bytes& message) {
    using namespace node_proto;
    OnnxNode node;
    std::string domain;
    for (protozero::pbf_reader reader = protobufIn(message); reader.next();) {
        switch (reader.tag_and_type()) {
        case nestedField(kInput): node.inputs.push_back(reader.get_string()); break;
        case nestedField(kOutput): node.outputs.push_back(reader.get_string()); break;
        case nestedField(kName): node.name = reader.get_string(); break;
        case nestedField(kOpType): node.type = reader.get_string(); break;
        case nestedField(kDomain): domain = reader.get_string(); break;
        case nestedField(kAttribute): readAttribute(node, takeBytes(reader, message)); break;
        default: reader.skip();
        }
        if (std::ssize(node.inputs) + std::ssize(node.outputs) > limits::kEntries)
            reject("damaged: a node has more than {} inputs and outputs", limits::kEntries);
    }
    if (node.outputs.empty())
        reject("damaged, or not an ONNX model: a node has no output");
    node.type = qualifiedType(node.type, domain);
    return node;
}

Path dataFileOf(const OnnxTensor& stored, const Path& folder) {
    const auto location = stored.external.find("location");
    const Path relative = pathOf(location == stored.external.end() ? "" : location->second).lexically_normal();
    if (relative.empty() || relative.is_absolute() || *relative.begin() == "..")
        reject("its weights are said to be in '{}', which is outside its folder", printable(textOf(relative)));
    return folder / relative;
}

Tensor loadExternal(OnnxTensor stored, const Path& path) {
    return naming(printable(textOf(path.filename())), [&] {
        const InputFile file = InputFile::open(path);
        const Bytes rest = file.bytes().from(parseInteger(stored.external["offset"]).value_or(0));
        const Bytes data = rest.slice(0, parseInteger(stored.external["length"]).value_or(rest.size()));
        stored.raw = Bytes::owning(std::string(data.text()));
        stored.external.clear();
        file.requireUndisturbed();
        return stored.tensor();
    });
}

void addConstant(Graph& graph, const std::string& name, const OnnxTensor& stored, const Path& folder) {
    const Path file = stored.external.empty() ? Path() : dataFileOf(stored, folder);
    if (!file.empty())
        graph.dataFiles.emplace(stored.external.at("location"), file);
    const std::optional<DType> dtype = findDType(&DTypeInfo::onnxCode, stored.dataType);
    if (stored.holdsStrings || !dtype)
        return;
    const auto load = [stored, file] { return file.empty() ? stored.tensor() : loadExternal(stored, file); };
    graph.constants.insert_or_assign(name, StoredTensor{stored.shape, load, *dtype});
}

void readMainGraph(Graph& graph, const Bytes& message, const Path& folder) {
    using namespace graph_proto;
    for (protozero::pbf_reader reader = protobufIn(message); reader.next();) {
        switch (reader.tag_and_type()) {
        case nestedField(kNode): {
            const OnnxNode node = nodeOf(takeBytes(reader, message));
            if (node.type == "Constant" && node.value)
                addConstant(graph, node.outputs.front(), *node.value, folder);
            graph.nodes.push_back(static_cast<const GraphNode&>(node));
            break;
        }
        case nestedField(kInput): graph.inputs.push_back(valueInfoOf(reader.get_message())); break;
        case nestedField(kOutput): graph.outputs.push_back(valueInfoOf(reader.get_message()).name); break;
        case nestedField(kInitializer): {
            const OnnxTensor tensor = OnnxTensor::parse(takeBytes(reader, message));
            addConstant(graph, tensor.name, tensor, folder);
            break;
        }
        default: reader.skip();
        }
        const std::size_t parts =
            graph.nodes.size() + graph.constants.size() + graph.inputs.size() + graph.outputs.size();
        if (static_cast<Index>(parts) > limits::kEntries)
            reject("its graph has more than the limit of {} nodes and tensors", limits::kEntries);
    }
}

} // namespace

bool looksLikeOnnxModel(const Bytes& bytes) {
    try {
        protozero::pbf_reader reader = protobufIn(bytes);
        return reader.next() && reader.tag_and_type() == integerField(model_proto::kIrVersion) &&
               nestedIn(protobufIn(bytes), model_proto::kGraph);
    } catch (const protozero::exception&) {
        return false;
    }
}

Graph readOnnxGraph(const Bytes& bytes, const Path& folder) {
    if (bytes.size() > std::numeric_limits<std::int32_t>::max())
        reject("it is over the 2 GiB that an ONNX file can hold; export it with external data");
    Graph graph;
    parsingProtobuf("ONNX model", [&] {
        for (protozero::pbf_reader reader = protobufIn(bytes); reader.next();) {
            switch (reader.tag_and_type()) {
            case nestedField(model_proto::kGraph): readMainGraph(graph, takeBytes(reader, bytes), folder); break;
            case nestedField(model_proto::kMetadata): graph.metadata.insert(keyAndValue(reader.get_message())); break;
            default: reader.skip();
            }
        }
    });
    if (graph.nodes.empty())
        reject("damaged, or not an ONNX model: it has no graph");
    // Older exports list their weights among the inputs.
    std::erase_if(graph.inputs, [&](const GraphInput& input) { return graph.constants.contains(input.name); });
    for (const auto& [location, file] : graph.dataFiles)
        if (std::error_code error; !is_regular_file(file, error))
            reject("its weights are in '{}', which is not beside it", printable(textOf(file.filename())));
    return graph;
}

std::string onnxOutputsAppendix(const std::vector<std::string>& values) {
    std::string bytes;
    if (protozero::pbf_writer model(bytes); !values.empty()) {
        protozero::pbf_writer graph(model, model_proto::kGraph);
        for (const std::string& value : values)
            protozero::pbf_writer(graph, graph_proto::kOutput).add_string(value_info_proto::kName, value);
    }
    return bytes;
}

} // namespace ti
