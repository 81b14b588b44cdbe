#include "core/io/containers/pickled_types.hpp"

#include "core/base/limits.hpp"

namespace ti {

Bytes PickledBytes::first(Index count) const {
    count = std::min(count, m_stored.size());
    if (!m_latin1)
        return m_stored.slice(0, count);
    // Protocol 2 has no bytes type, so it stores them as Latin-1 text encoded to UTF-8.
    std::vector<std::uint8_t> raw;
    raw.reserve(count);
    for (ByteReader reader(m_stored); reader.remaining() > 0 && std::ssize(raw) < count;) {
        const Index lead = reader.u8();
        raw.push_back(static_cast<std::uint8_t>(lead < 0x80 ? lead : lead % 4 * 64 + reader.u8() % 64));
    }
    return Bytes::owning(std::move(raw));
}

Shape integersOf(const PickleValue& tuple) {
    if (tuple.kind != PickleValue::Kind::Sequence || std::ssize(tuple.items) > limits::kRank)
        reject("damaged pickle: expected a shape of at most {} axes", limits::kRank);
    Shape values;
    for (const PickleValue* item : tuple.items)
        values.push_back(item->asInteger());
    return values;
}

std::string descriptorOf(const PickleValue& dtype) {
    const std::string code(dtype.argument(0).asText().substr(0, limits::kNameBytes));
    // The state is (version, byte order, subarray, field names, ...).
    if (dtype.state != nullptr && dtype.state->items.size() > 3 &&
        dtype.state->item(3).kind == PickleValue::Kind::Sequence)
        reject("a structured array is not supported; save one of its fields");
    const bool bigEndian = dtype.state != nullptr && dtype.state->item(1).asText() == ">";
    return (bigEndian ? ">" : "<") + (code == "bfloat16" ? "V2" : code);
}

std::string keyText(const PickleValue& key, Index position) {
    switch (key.kind) {
    case PickleValue::Kind::Text:
    case PickleValue::Kind::Binary: return std::string(key.asText().substr(0, limits::kNameBytes + 1));
    case PickleValue::Kind::Integer: return std::to_string(key.integer);
    case PickleValue::Kind::Real: return fmt::format("{}", key.real);
    default: return std::to_string(position);
    }
}

} // namespace ti
