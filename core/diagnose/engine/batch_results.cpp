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
    const auto mistakeOf = [](const RecipeFit& one) {
        const ValueFault fault = one.hypothesis.fault;
        return std::tuple(fault, one.certain, fault == ValueFault::ScaledBefore && one.recipe().subtractsMean());
    };
    // Known constants keep items apart, since each needs its own fix. Estimated ones differ from item to item anyway.
    const auto constantsOf = [](const RecipeFit& one) {
        const bool isSnapped = one.hypothesis.fault == ValueFault::ScalarMean && one.meanSlack == 0;
        return one.exact && (!one.recipe().isCustom() || isSnapped) ? std::optional(one.stored()) : std::nullopt;
    };
    auto same = std::ranges::find_if(misapplied, [&](const RecipeUse& known) {
        return mistakeOf(known.fit) == mistakeOf(fit) && constantsOf(known.fit) == constantsOf(fit);
    });
    if (same == misapplied.end())
        same = misapplied.insert(misapplied.end(), {fit, pooled(moments), {}});
    same->items.insert(std::ranges::upper_bound(same->items, item), item);
}

} // namespace ti
