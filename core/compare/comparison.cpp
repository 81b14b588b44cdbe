#include "core/compare/comparison.hpp"

#include "core/compare/comparer.hpp"
#include "core/compare/explanation.hpp"
#include "core/diagnose/inspect.hpp"

#include <utility>

namespace ti {
namespace {

bool isExactlyExplained(const Comparison& comparison) {
    return comparison.verdict == Verdict::Explained && comparison.residual == Residual::None;
}

/// Ids that are all one more fit a line too, but nobody scales ids.
bool scalesIds(const Comparison& comparison) {
    const auto holdsIds = [](const Inspection& side) {
        return !isFloat(side.tensor.dtype()) && (!side.meaning.is(Kind::Photo) || sizeOf(side.tensor.dtype()) >= 4);
    };
    return comparison.chain.causes.contains(CauseId::Scaling) && holdsIds(*comparison.a) && holdsIds(*comparison.b);
}

/// A in B's shape, and so read with B's axes.
std::shared_ptr<const Inspection> rewritten(const Comparison& comparison, const Rewrite& rewrite,
                                            const Control& control) {
    if (rewrite.ofA.first() == comparison.b->tensor.first())
        return comparison.b;
    InterpretedTensor tensor = *comparison.b;
    tensor.tensor = rewrite.ofA;
    tensor.tensor.picture.reset();
    return std::make_shared<const Inspection>(inspect(tensor, {}, control.silent()));
}

/// Adopts the first rewrite that leaves nothing but a change of values that is explained in turn.
bool adoptAny(Comparison& comparison, const std::vector<Rewrite>& rewrites, const Control& control) {
    const CauseSet ofValues{CauseId::Scaling, CauseId::Precision};
    for (const Rewrite& rewrite : rewrites) {
        Comparison rest{rewritten(comparison, rewrite, control), comparison.b, comparison.tolerance};
        Comparer comparer(rest, control);
        if (!comparer.measureAsTheyAre() && !(comparer.searchQuickly() && isExactlyExplained(rest) &&
                                              std::ranges::includes(ofValues, rest.chain.causes)))
            continue;
        rest.rewrittenA = std::exchange(rest.a, comparison.a);
        rest.rewrite = rewrite;
        rest.before = comparison.before;
        rest.verdict = Verdict::Explained;
        rest.chain.causes.insert(rewrite.cause);
        if (rewrite.cause == CauseId::Remapped && comparison.a->tensor.shape != comparison.b->tensor.shape)
            rest.chain.causes.insert(CauseId::Layout);
        comparison = std::move(rest);
        return true;
    }
    return false;
}

/// From the cheapest and most telling explanations to those that fit nearly anything.
void findCauses(Comparison& comparison, const Control& control) {
    const Inspection& a = *comparison.a;
    const Inspection& b = *comparison.b;
    Comparer comparer(comparison, control);
    if (comparer.measureAsTheyAre())
        return;
    const auto adopts = [&](const std::vector<Rewrite>& rewrites) { return adoptAny(comparison, rewrites, control); };
    // With no layout, what a chain takes for items and channels is a guess.
    const bool arePictures = a.layout() != Layout::None && b.layout() != Layout::None;
    if (!arePictures && adopts(proposeAxisOrders(a, b)))
        return;
    const bool found = comparer.searchQuickly();
    if (scalesIds(comparison) && adopts(proposeLookup(a, b, control)))
        return;
    if (isExactlyExplained(comparison) || (arePictures && adopts(proposeAxisOrders(a, b))) ||
        adopts(proposeSliceOrders(a, b, Slices::ItemsAndChannels, control)))
        return;
    if (!found)
        comparer.searchFully();
    if (!isExactlyExplained(comparison) && !adopts(proposeSliceOrders(a, b, Slices::Others, control)) &&
        !adopts(proposeAnyOrder(a, b)))
        adopts(proposeLookup(a, b, control));
}

} // namespace

std::string_view nameOf(Verdict verdict) {
    constexpr std::array<std::string_view, 4> kNames{"identical", "close", "explained", "different"};
    return kNames[static_cast<std::size_t>(verdict)];
}

std::optional<Shape> Comparison::worstIndex() const {
    if (!after || !after->worst)
        return std::nullopt;
    return indexOf(*after->worst, b->tensor.shape, b->axes());
}

Comparison compare(std::shared_ptr<const Inspection> a, std::shared_ptr<const Inspection> b, Tolerance tolerance,
                   const Control& control) {
    Comparison comparison{std::move(a), std::move(b), tolerance};
    findCauses(comparison, control);
    explain(comparison);
    return comparison;
}

} // namespace ti
