#pragma once

#include "core/io/source.hpp"

namespace ti {

/// One of the two is null for an entry with no partner.
struct EntryPair {
    const Entry* a = nullptr;
    const Entry* b = nullptr;
};

/// Whether the two are containers, which no single entry can stand for.
[[nodiscard]] bool areComparedByEntries(const Source& a, const Source& b);

/// Every entry of both, A's first. They are paired by name or, if no name is in both, by their shapes and values.
[[nodiscard]] std::vector<EntryPair> entryPairsOf(const Source& a, const Source& b, const Control& control);

} // namespace ti
