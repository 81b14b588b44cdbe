#pragma once

#include "core/io/byte_reader.hpp"

#include <deque>

namespace ti {

constexpr std::string_view kJoblibCause = "a joblib file, which is not read; save the array with np.save";

/// A pickled value as plain data. A call is recorded, never made: nothing in a file is imported or run.
struct PickleValue {
    enum class Kind : std::uint8_t { None, Integer, Real, Text, Binary, Sequence, Dict, Global, Call, PersistentId };

    Kind kind = Kind::None;
    Index integer = 0;
    double real = 0;
    Bytes bytes;                           ///< The content of a Text or Binary, or a Global's name without its module.
    std::vector<const PickleValue*> items; ///< A Sequence's items, or the items appended to a Call's result.
    std::vector<const PickleValue*> pairs; ///< Alternating keys and values, of a Dict or of a Call's result.
    const PickleValue* callee = nullptr;
    const PickleValue* arguments = nullptr; ///< A Call's tuple, or the PersistentId's own value.
    const PickleValue* state = nullptr;

    /// These four accessors reject a value of the wrong kind.
    [[nodiscard]] const PickleValue& item(Index number) const;
    [[nodiscard]] const PickleValue& argument(Index number) const;
    [[nodiscard]] Index asInteger() const;
    [[nodiscard]] std::string_view asText() const;

    /// The name of the function or class that a Call calls; empty for anything else.
    [[nodiscard]] std::string_view calleeName() const;
    /// A Dict's value for a text key, or null.
    [[nodiscard]] const PickleValue* find(std::string_view key) const;
};

/// One pickle of protocol 2 to 5. Its values point at each other, possibly in cycles, and live as long as the `Pickle`.
class Pickle {
public:
    /// Leaves the reader after the pickle's end.
    explicit Pickle(ByteReader& reader);
    Pickle(const Pickle&) = delete;
    Pickle& operator=(const Pickle&) = delete;

    [[nodiscard]] const PickleValue& root() const { return *m_root; }
    [[nodiscard]] const std::deque<PickleValue>& values() const { return m_values; }

private:
    std::deque<PickleValue> m_values;
    const PickleValue* m_root = nullptr;
};

} // namespace ti
