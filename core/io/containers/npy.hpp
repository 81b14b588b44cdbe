#pragma once

#include "core/io/entry.hpp"

namespace ti {

struct NpyHeader {
    std::string descriptor; ///< "<f4", or "structured" for a list of fields.
    bool fortranOrder = false;
    Shape shape;
    Index dataOffset = 0;

    [[nodiscard]] bool holdsObjects() const { return descriptor == "|O"; }
};

[[nodiscard]] NpyHeader parseNpyHeader(const Bytes& bytes);
/// Rejects complex, string, structured and other non-real dtypes, with a message that names the kind.
[[nodiscard]] Encoding npyEncoding(std::string_view descriptor, const FormatHints& hints);
[[nodiscard]] Tensor npyTensor(const NpyHeader& header, const Bytes& data, const FormatHints& hints);

[[nodiscard]] bool looksLikeNpy(const Bytes& bytes);
[[nodiscard]] Entries listNpy(const Bytes& bytes, const FormatHints& hints);

/// The content of a .npy file.
struct NpyParts {
    std::string header;
    Bytes data;
};

/// In C order. Types that NumPy lacks (bfloat16, float8) are widened to float32, which loses nothing.
[[nodiscard]] NpyParts npyPartsOf(const Tensor& tensor);

} // namespace ti
