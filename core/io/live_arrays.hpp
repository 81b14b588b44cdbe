#pragma once

#include "core/io/entry.hpp"

namespace ti {

/// An array in this process's memory, which its owner keeps for as long as anything that was made from it.
struct LiveArray {
    std::string name;
    Encoding encoding;
    Shape shape;
    Shape strides; ///< In bytes. They may be 0 or below.
    const std::byte* first = nullptr;
};

struct LiveArrays {
    std::vector<LiveArray> arrays;
    std::string metadata; ///< A JSON object, as `ti.save` would put it in a file.
};

/// Copies nothing.
[[nodiscard]] Entries listLiveArrays(const LiveArrays& live, MetadataList& values);

} // namespace ti
