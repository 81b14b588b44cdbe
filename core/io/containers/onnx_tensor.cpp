#include "core/io/containers/onnx_tensor.hpp"

#include "core/base/limits.hpp"
#include "core/base/number_text.hpp"

namespace ti {
namespace {

/// The numbers of TensorProto's fields in onnx.proto.
namespace tensor_proto {
constexpr std::uint32_t kDims = 1;
constexpr std::uint32_t kDataType = 2;
constexpr std::uint32_t kSegment = 3;
constexpr std::uint32_t kFloatData = 4;
constexpr std::uint32_t kInt32Data = 5;
constexpr std::uint32_t kStringData = 6;
constexpr std::uint32_t kInt64Data = 7;
constexpr std::uint32_t kName = 8;
constexpr std::uint32_t kRawData = 9;
constexpr std::uint32_t kDoubleData = 10;
constexpr std::uint32_t kUInt64Data = 11;
constexpr std::uint32_t kExternalData = 13;
constexpr std::uint32_t kLast = 16;
} // namespace tensor_proto

template <class Number>
void appendLowBytes(std::string& data, Number number, Index width = sizeof(Number)) {
    data.append(reinterpret_cast<const char*>(&number), width);
}

/// ONNX stores narrow floats as bit patterns in integer fields, so for every dtype the element is the low bytes of the
/// integer.
Bytes typedValues(const Bytes& message, Index width) {
    using namespace tensor_proto;
    using enum protozero::pbf_wire_type;
    std::string data;
    for (protozero::pbf_reader reader = protobufIn(message); reader.next();) {
        switch (reader.tag_and_type()) {
        case nestedField(kFloatData):
        case nestedField(kDoubleData): data += reader.get_string(); break;
        case protozero::tag_and_type(kFloatData, fixed32): appendLowBytes(data, reader.get_fixed32()); break;
        case protozero::tag_and_type(kDoubleData, fixed64): appendLowBytes(data, reader.get_fixed64()); break;
        case nestedField(kInt32Data):
        case nestedField(kInt64Data):
        case nestedField(kUInt64Data):
            for (const std::int64_t number : reader.get_packed_int64())
                appendLowBytes(data, number, width);
            break;
        case integerField(kInt32Data):
        case integerField(kInt64Data):
        case integerField(kUInt64Data): appendLowBytes(data, reader.get_int64(), width); break;
        default: reader.skip();
        }
    }
    return Bytes::owning(std::move(data));
}

void readTensorField(protozero::pbf_reader& reader, OnnxTensor& tensor) {
    using namespace tensor_proto;
    if (reader.tag() > kLast)
        reject("not an ONNX tensor: it has a field numbered {}", reader.tag());
    tensor.holdsStrings = tensor.holdsStrings || reader.tag() == kStringData;
    switch (reader.tag_and_type()) {
    case nestedField(kDims):
    case integerField(kDims): takeIntegers(reader, tensor.shape); break;
    case integerField(kDataType): tensor.dataType = reader.get_int64(); break;
    case nestedField(kDataType): reject("an ONNX sequence, model or other message, not a single tensor");
    case nestedField(kSegment): reject("an ONNX sequence or segment, not a whole tensor");
    case nestedField(kName): tensor.name = reader.get_string(); break;
    case nestedField(kRawData): tensor.raw = takeBytes(reader, tensor.message); break;
    case nestedField(kExternalData): tensor.external.insert(keyAndValue(reader.get_message())); break;
    default: reader.skip();
    }
}

} // namespace

Bytes takeBytes(protozero::pbf_reader& reader, const Bytes& whole) {
    const protozero::data_view view = reader.get_view();
    return whole.slice(view.data() - whole.text().data(), static_cast<Index>(view.size()));
}

void takeIntegers(protozero::pbf_reader& reader, std::vector<Index>& numbers) {
    // The numbers are sizes or axes. A list longer than the rank limit is rejected later, so the rest can be dropped.
    const auto add = [&](Index number) {
        if (std::ssize(numbers) <= limits::kRank)
            numbers.push_back(number);
    };
    if (reader.wire_type() == protozero::pbf_wire_type::varint)
        return add(reader.get_int64());
    for (const std::int64_t number : reader.get_packed_int64())
        add(number);
}

std::pair<std::string, std::string> keyAndValue(protozero::pbf_reader entry) {
    std::pair<std::string, std::string> pair;
    while (entry.next()) {
        switch (entry.tag_and_type()) {
        case nestedField(1): pair.first = entry.get_string(); break;
        case nestedField(2): pair.second = entry.get_string(); break;
        default: entry.skip();
        }
    }
    return pair;
}

OnnxTensor OnnxTensor::parse(const Bytes& bytes) {
    return parsingProtobuf("ONNX tensor", [&] {
        OnnxTensor tensor{.message = bytes};
        for (protozero::pbf_reader reader = protobufIn(bytes); reader.next();)
            readTensorField(reader, tensor);
        return tensor;
    });
}

Tensor OnnxTensor::tensor() const {
    constexpr Index kComplex64 = 14;
    constexpr Index kComplex128 = 15;
    if (holdsStrings)
        reject("it holds strings, and only real numbers can be inspected");
    if (!external.empty())
        reject("an ONNX tensor whose data is in another file");
    if (dataType == kComplex64 || dataType == kComplex128)
        reject("it holds complex numbers, and only real numbers can be inspected");
    const auto dtype = findDType(&DTypeInfo::onnxCode, dataType);
    if (!dtype)
        reject("not an ONNX tensor of a supported type (data_type is {})", dataType);
    const Bytes data =
        raw.size() > 0 ? raw : parsingProtobuf("ONNX tensor", [&] { return typedValues(message, sizeOf(*dtype)); });
    if (data.size() != byteCount(*dtype, shape))
        reject("damaged ONNX tensor: {} {} needs {} bytes, and has {}", nameOf(*dtype), shapeText(shape),
               byteCount(*dtype, shape), data.size());
    return Tensor::packed(data, {*dtype}, shape);
}

} // namespace ti
