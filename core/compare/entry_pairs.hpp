#pragma once

#include "core/io/source.hpp"

namespace ti {

/// For an entry with no partner, one of the two pointers is null.
struct EntryPair {
    const Entry* a = nullptr;
    const Entry* b = nullptr;
};

/// Whether the two sources are containers that must be compared entry by entry.
[[nodiscard]] bool areComparedByEntries(const Source& a, const Source& b);

/// Every entry of both sources, A's first. They are paired by name or, if no name is in both, by shape and values.
[[nodiscard]] std::vector<EntryPair> entryPairsOf(const Source& a, const Source& b, const Control& control);

} // namespace ti
