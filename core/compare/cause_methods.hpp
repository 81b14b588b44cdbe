#pragma once

#include "core/compare/comparison.hpp"
#include "core/compare/search/attempt.hpp"

namespace ti {

/// What the file of a cause defines.
struct CauseMethods {
    /// Its fix may assume that the more urgent causes are gone.
    Account (&narrate)(const Comparison&);
    /// Tries to finish a chain that leaves an error, by adding this cause's part to it. Only a chain that then holds
    /// may be returned. The causes that have none are fitted together by `ChainSearch`.
    std::optional<Trial> (*complete)(const Attempt&) = nullptr;
    /// The finding by which B shows this cause on its own, with a repair.
    std::optional<FindingId> shownBy;
};

[[nodiscard]] std::optional<CauseId> causeShownBy(FindingId finding);

/// For the cause of `comparison.rewrite`, which has the message and the code.
[[nodiscard]] Account accountOfRewrite(const Comparison& comparison, const std::string& phrase,
                                       const std::string& advice);
/// For a cause that is only ever found through that finding, which then has the words and the fix.
[[nodiscard]] Account accountByFinding(const Comparison& comparison, FindingId finding, std::string phrase);

namespace causes {
#define TI_CAUSE(name, ...) extern const CauseMethods k##name;
#include "core/compare/causes.def"
#undef TI_CAUSE
} // namespace causes

} // namespace ti
