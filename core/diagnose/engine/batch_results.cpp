#include "core/diagnose/engine/batch_results.hpp"

namespace ti {

void BatchResults::addFinding(Finding finding, Index item) {
    auto same = std::ranges::find_if(findings, [&](const Finding& known) {
        return known.id == finding.id && known.basis == finding.basis && known.isFault() == finding.isFault() &&
               known.form == finding.form;
    });
    if (same == findings.end())
        same = findings.insert(findings.end(), std::move(finding));
    same->items.push_back(item);
}

void BatchResults::addUse(const RecipeFit& fit, Index item) {
    auto same = std::ranges::find_if(uses, [&](const RecipeUse& known) {
        return known.fit.stored() == fit.stored() && known.fit.exact == fit.exact;
    });
    if (same == uses.end())
        same = uses.insert(uses.end(), RecipeUse{fit});
    same->items.push_back(item);
}

void BatchResults::addMisapplied(const RecipeFit& fit, std::span<const Moments> moments, Index item) {
    // Items are grouped by mistake and not by recipe, since bounds can confuse a recipe with a similar one.
    const auto mistakeOf = [](const RecipeFit& one) {
        const ValueFault fault = one.hypothesis.fault;
        return std::tuple(fault, one.certain, fault == ValueFault::ScaledBefore && one.recipe().subtractsMean());
    };
    auto same = std::ranges::find_if(misapplied,
                                     [&](const RecipeUse& known) { return mistakeOf(known.fit) == mistakeOf(fit); });
    if (same == misapplied.end())
        same = misapplied.insert(misapplied.end(), {fit, pooled(moments), {}});
    same->items.insert(std::ranges::upper_bound(same->items, item), item);
}

} // namespace ti
