#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/io/byte_reader.hpp"
#include "core/io/readers.hpp"

namespace ti {
namespace {

// The numbers of TensorProto's fields in onnx.proto.
enum class Field : std::uint8_t {
    Dims = 1,
    DataType = 2,
    Segment = 3,
    FloatData = 4,
    Int32Data = 5,
    StringData = 6,
    Int64Data = 7,
    Name = 8,
    RawData = 9,
    DoubleData = 10,
    UInt64Data = 11,
    DocString = 12,
    ExternalData = 13,
    DataLocation = 14,
    Metadata = 16,
};

constexpr int kVarint = 0;
constexpr int kFixed64 = 1;
constexpr int kDelimited = 2;
constexpr int kFixed32 = 5;

Index readVarint(ByteReader& reader) {
    std::uint64_t value = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
        const auto byte = reader.read<std::uint8_t>();
        value |= std::uint64_t{byte & 0x7FU} << shift;
        if (byte < 0x80)
            return static_cast<Index>(value);
    }
    reject("not an ONNX tensor: a number runs on for more than ten bytes");
}

/// A field's payload, whether it holds one value or several packed together.
Bytes readPayload(ByteReader& reader, Index wireType) {
    if (wireType == kVarint) {
        ByteReader ahead = reader;
        readVarint(ahead);
        return reader.take(ahead.position() - reader.position());
    }
    if (wireType != kDelimited && wireType != kFixed32 && wireType != kFixed64)
        reject("not an ONNX tensor: unknown wire type {}", wireType);
    if (wireType == kDelimited)
        return reader.take(readVarint(reader));
    return reader.take(wireType == kFixed32 ? 4 : 8);
}

struct Message {
    Shape shape;
    Index dataType = 0;
    std::string name;
    Bytes raw;
    std::string fixedWidth;
    std::string varints;
};

Message parseMessage(const Bytes& bytes) {
    Message message;
    for (ByteReader reader(bytes); reader.remaining() > 0;) {
        const Index tag = readVarint(reader);
        if (tag < 8 || tag / 8 > static_cast<Index>(Field::Metadata))
            reject("not an ONNX tensor: it has a field numbered {}", tag / 8);
        const Bytes payload = readPayload(reader, tag % 8);
        ByteReader values(payload);
        switch (static_cast<Field>(tag / 8)) {
        case Field::Dims:
            while (values.remaining() > 0 && std::ssize(message.shape) <= limits::kRank)
                message.shape.push_back(readVarint(values));
            break;
        case Field::DataType:
            if (tag % 8 != kVarint)
                reject("an ONNX sequence, model or other message, not a single tensor");
            message.dataType = readVarint(values);
            break;
        case Field::Segment: reject("an ONNX sequence or segment, not a whole tensor");
        case Field::StringData: reject("it holds strings, and only real numbers can be inspected");
        case Field::ExternalData: reject("an ONNX tensor whose data is in another file");
        case Field::Name: message.name = payload.text(); break;
        case Field::RawData: message.raw = payload; break;
        case Field::FloatData:
        case Field::DoubleData: message.fixedWidth += payload.text(); break;
        case Field::Int32Data:
        case Field::Int64Data:
        case Field::UInt64Data: message.varints += payload.text(); break;
        default: break;
        }
    }
    return message;
}

/// Narrow floats travel as bit patterns, so the low bytes of each number are the element whatever its type.
Bytes unpackVarints(std::string varints, Index width) {
    std::string data;
    for (ByteReader reader(Bytes::owning(std::move(varints))); reader.remaining() > 0;) {
        const Index value = readVarint(reader);
        data.append(reinterpret_cast<const char*>(&value), width);
    }
    return Bytes::owning(std::move(data));
}

} // namespace

bool looksLikeOnnx(const Bytes& bytes) {
    // With no magic number, only a message that starts like a tensor and parses whole counts.
    if (bytes.text().find_first_of("\x08\x0A\x10") != 0)
        return false;
    try {
        return !listOnnx(bytes, {}).empty();
    } catch (const InputError&) {
        return false;
    }
}

Entries listOnnx(const Bytes& bytes, const FormatHints& /*hints*/) {
    constexpr Index kComplex64 = 14;
    constexpr Index kComplex128 = 15;
    Message message = parseMessage(bytes);
    const auto dtype = findDType(&DTypeInfo::onnxCode, message.dataType);
    if (message.dataType == kComplex64 || message.dataType == kComplex128)
        reject("it holds complex numbers, and only real numbers can be inspected");
    if (!dtype)
        reject("not an ONNX tensor of a supported type (data_type is {})", message.dataType);
    Bytes data = message.raw;
    if (data.size() == 0)
        data = message.fixedWidth.empty() ? unpackVarints(std::move(message.varints), sizeOf(*dtype))
                                          : Bytes::owning(std::move(message.fixedWidth));
    if (data.size() != byteCount(*dtype, message.shape))
        reject("damaged ONNX tensor: {} {} needs {} bytes, and has {}", nameOf(*dtype), shapeText(message.shape),
               byteCount(*dtype, message.shape), data.size());
    Entries entries;
    append(entries, Entry::of(message.name, Tensor::packed(data, {*dtype}, message.shape)));
    return entries;
}

} // namespace ti
