#pragma once

#include "core/verdict/verdict.hpp"

#include <functional>

namespace ti {

/// What `resolve` has to know of the thing that was judged.
struct ResolveContext {
    /// The action for healthy data, unless the verdict has a more specific one. It is only called if it is needed.
    std::function<Action()> usualAction;
    /// The user has asked for `usualAction`, so a suspicion that has no code of its own does not displace it.
    bool wantsUsualAction = false;
    /// For a trace: whether the image of the second step was made from that of the first, or is the same.
    std::function<bool(Index, Index)> leadsTo;
};

/// Turns evidence into a verdict: it marks the ignored findings, keeps one finding for each cause, puts the worst
/// first, and chooses the next action.
void resolve(Verdict& verdict, const ResolveContext& context);

} // namespace ti
