#pragma once

#include "core/io/containers/pickle.hpp"
#include "core/tensor/tensor.hpp"

/// Decodes Python's and NumPy's built-in types from their pickled form.
namespace ti {

/// The bytes of a `bytes` value, or of the call that stands for one in protocol 2.
class PickledBytes {
public:
    explicit PickledBytes(const PickleValue& value)
        : m_latin1(value.calleeName() == "encode"), m_stored(m_latin1 ? value.argument(0).bytes : value.bytes) {}

    [[nodiscard]] Bytes decoded() const { return first(m_stored.size()); }
    /// At most `count` bytes from the start.
    [[nodiscard]] Bytes first(Index count) const;
    /// An address that is the same for all values that share these bytes.
    [[nodiscard]] const void* identity() const { return m_stored.data(); }

private:
    bool m_latin1;
    Bytes m_stored;
};

/// Reads a tuple of integers: a shape, strides or an axis order.
[[nodiscard]] Shape integersOf(const PickleValue& tuple);
/// A pickled NumPy dtype as a .npy header writes it, such as "<f4".
[[nodiscard]] std::string descriptorOf(const PickleValue& dtype);
/// A dict key as text. A key that is neither text nor a number is named by its position.
[[nodiscard]] std::string keyText(const PickleValue& key, Index position);

} // namespace ti
