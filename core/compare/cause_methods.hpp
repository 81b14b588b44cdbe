#pragma once

#include "core/compare/comparison.hpp"
#include "core/compare/search/attempt.hpp"

namespace ti {

/// The functions that each file under causes/ defines for its cause.
struct CauseMethods {
    /// Describes the cause and its fix. The fix may assume that the more urgent causes are already fixed.
    CauseDescription (&describe)(const Comparison&);
    /// Tries to add this cause to a chain that still leaves an error, and returns the result only if it is verified.
    /// The causes without this function are fitted together by `ChainSearch`.
    std::optional<Trial> (*complete)(const Attempt&) = nullptr;
    /// The finding that detects and repairs this cause in B alone, without a reference.
    std::optional<FindingId> shownBy;
};

[[nodiscard]] std::optional<CauseId> causeShownBy(FindingId finding);

/// Describes the cause of `comparison.rewrite`. `phrase` and `advice` are used where the rewrite has none of its own.
[[nodiscard]] CauseDescription describeRewrite(const Comparison& comparison, const std::string& phrase,
                                               const std::string& advice);
/// Describes a cause that is only ever detected through this finding of B, using the finding's message and fix.
[[nodiscard]] CauseDescription describeByFinding(const Comparison& comparison, FindingId finding, std::string phrase);

namespace causes {
#define TI_CAUSE(name, ...) extern const CauseMethods k##name;
#include "core/compare/causes.def"
#undef TI_CAUSE
} // namespace causes

} // namespace ti
