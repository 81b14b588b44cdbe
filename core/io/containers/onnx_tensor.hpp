#pragma once

#include "core/base/error.hpp"
#include "core/tensor/tensor.hpp"

#include <protozero/pbf_reader.hpp>

#include <map>

namespace ti {

/// A parsed TensorProto. Its data is not read until `tensor()` is called.
struct OnnxTensor {
    std::string name;
    Shape shape;
    Index dataType = 0;
    bool holdsStrings = false;
    /// The "location", "offset" and "length" of data that is in another file.
    std::map<std::string, std::string> external;
    Bytes raw;
    /// The whole message. If `raw` is empty, the values are read from its typed fields.
    Bytes message;

    [[nodiscard]] static OnnxTensor parse(const Bytes& bytes);
    /// Rejects data that is not real numbers, or whose size does not match the shape.
    [[nodiscard]] Tensor tensor() const;
};

[[nodiscard]] inline protozero::pbf_reader protobufIn(const Bytes& bytes) {
    return {bytes.text().data(), bytes.text().size()};
}

/// Returns the reader's next value as a slice of `whole`, without copying.
[[nodiscard]] Bytes takeBytes(protozero::pbf_reader& reader, const Bytes& whole);
/// Appends the reader's next value, which is one integer or several packed together.
void takeIntegers(protozero::pbf_reader& reader, std::vector<Index>& numbers);

/// The value of `tag_and_type` for a length-delimited field (a string, bytes or a message), and for an integer field.
[[nodiscard]] constexpr std::uint32_t nestedField(std::uint32_t number) {
    return protozero::tag_and_type(number, protozero::pbf_wire_type::length_delimited);
}
[[nodiscard]] constexpr std::uint32_t integerField(std::uint32_t number) {
    return protozero::tag_and_type(number, protozero::pbf_wire_type::varint);
}

/// Parses a StringStringEntryProto.
[[nodiscard]] std::pair<std::string, std::string> keyAndValue(protozero::pbf_reader entry);

/// Runs `work`, and turns protozero's exceptions into an `InputError` that names `subject`.
template <class Work>
auto parsingProtobuf(std::string_view subject, const Work& work) {
    try {
        return work();
    } catch (const protozero::end_of_buffer_exception&) {
        reject("damaged, or not an {}: it is cut short", subject);
    } catch (const protozero::exception&) {
        reject("damaged, or not an {}: it is no protobuf message", subject);
    }
}

} // namespace ti
