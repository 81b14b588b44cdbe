#pragma once

#include "core/compare/comparison.hpp"
#include "core/io/source.hpp"

namespace ti {

struct CompareOptions {
    std::optional<std::string> keyA;
    std::optional<std::string> keyB; ///< `keyA` if absent and B has it.
    InspectOptions inspectA;
    InspectOptions inspectB;
    Tolerance tolerance;
};

struct EntryComparison {
    std::string name;
    std::optional<Comparison> comparison;
    std::string problem; ///< Why there is no comparison: one side lacks the entry, or cannot load it.

    [[nodiscard]] Verdict verdict() const { return comparison ? comparison->verdict : Verdict::Different; }
};

/// Opens both files. A headerless dump borrows the other's dtype and shape if its size fits.
[[nodiscard]] std::pair<Source, Source> openPair(const Path& a, const Path& b, const OpenOptions& options,
                                                 const CompareOptions& keys);

/// Whether the two are containers to be compared entry by entry: both hold several, and some names agree.
[[nodiscard]] bool comparesByName(const Source& a, const Source& b);

/// One result, or one for each name if no key is given and `comparesByName`. Each is handed over as soon as it is
/// known, so that a large container is never in memory whole.
void compareSources(const Source& a, const Source& b, const CompareOptions& options,
                    const std::function<void(EntryComparison)>& take, const Control& control = {});

} // namespace ti
