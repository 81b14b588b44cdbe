#pragma once

#include "core/io/entry.hpp"

namespace ti {

/// An array in this process's memory. Its owner must keep it alive for as long as any tensor made from it is in use.
struct LiveArray {
    std::string name;
    Encoding encoding;
    Shape shape;
    Shape strides; ///< In bytes. A stride may be zero or negative.
    const std::byte* first = nullptr;
};

struct LiveArrays {
    std::vector<LiveArray> arrays;
    std::string metadata; ///< A JSON object, as `ti.save` would put it in a file.
};

/// Lists the arrays as entries, without copying their data.
[[nodiscard]] Entries listLiveArrays(const LiveArrays& live, MetadataList& values);

} // namespace ti
