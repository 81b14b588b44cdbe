#pragma once

#include "core/io/containers/pickle.hpp"
#include "core/tensor/tensor.hpp"

/// How Python's and NumPy's own types lie in a pickle.
namespace ti {

/// The bytes of a `bytes` value, or of the call that stands for one in protocol 2.
class PickledBytes {
public:
    explicit PickledBytes(const PickleValue& value)
        : m_latin1(value.calleeName() == "encode"), m_stored(m_latin1 ? value.argument(0).bytes : value.bytes) {}

    [[nodiscard]] Bytes decoded() const { return first(m_stored.size()); }
    /// At most `count` bytes from the start.
    [[nodiscard]] Bytes first(Index count) const;
    /// The same for all values that share these bytes.
    [[nodiscard]] const void* identity() const { return m_stored.data(); }

private:
    bool m_latin1;
    Bytes m_stored;
};

/// A shape, strides or an order of axes.
[[nodiscard]] Shape integersOf(const PickleValue& tuple);
/// A NumPy dtype as the header of a .npy has it.
[[nodiscard]] std::string descriptorOf(const PickleValue& dtype);
/// A key that is neither text nor a number goes by its position.
[[nodiscard]] std::string keyText(const PickleValue& key, Index position);

} // namespace ti
