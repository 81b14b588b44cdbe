#pragma once

#include "core/base/error.hpp"
#include "core/tensor/tensor.hpp"

#include <protozero/pbf_reader.hpp>

#include <map>

namespace ti {

/// A TensorProto, whose data is not touched until it is asked for.
struct OnnxTensor {
    std::string name;
    Shape shape;
    Index dataType = 0;
    bool holdsStrings = false;
    /// The "location", "offset" and "length" of data that is in another file.
    std::map<std::string, std::string> external;
    Bytes raw;
    /// Without `raw`: the whole message, in which the values are typed fields.
    Bytes message;

    [[nodiscard]] static OnnxTensor parse(const Bytes& bytes);
    /// Rejects what is not real numbers, or not as many as its shape says.
    [[nodiscard]] Tensor tensor() const;
};

[[nodiscard]] inline protozero::pbf_reader protobufIn(const Bytes& bytes) {
    return {bytes.text().data(), bytes.text().size()};
}

/// The reader's next value, which lies in `whole`, with no copy.
[[nodiscard]] Bytes takeBytes(protozero::pbf_reader& reader, const Bytes& whole);
/// Appends the reader's next value, which is one integer or several packed together.
void takeIntegers(protozero::pbf_reader& reader, std::vector<Index>& numbers);

/// What `tag_and_type` gives for a field of a string, bytes or a message, and for one of an integer.
[[nodiscard]] constexpr std::uint32_t nestedField(std::uint32_t number) {
    return protozero::tag_and_type(number, protozero::pbf_wire_type::length_delimited);
}
[[nodiscard]] constexpr std::uint32_t integerField(std::uint32_t number) {
    return protozero::tag_and_type(number, protozero::pbf_wire_type::varint);
}

/// A StringStringEntryProto.
[[nodiscard]] std::pair<std::string, std::string> keyAndValue(protozero::pbf_reader entry);

/// Runs `work`, and turns the library's errors into a rejection of the `thing`.
template <class Work>
auto parsingProtobuf(std::string_view thing, const Work& work) {
    try {
        return work();
    } catch (const protozero::end_of_buffer_exception&) {
        reject("damaged, or not an {}: it is cut short", thing);
    } catch (const protozero::exception&) {
        reject("damaged, or not an {}: it is no protobuf message", thing);
    }
}

} // namespace ti
