#include "core/diagnose/engine/off_grid_items.hpp"

#include "core/diagnose/detector.hpp"
#include "core/meaning/texture.hpp"

namespace ti {
namespace {

void restoreBy(const Hypothesis& hypothesis, Index item, BatchResults& batch) {
    Restoration restoration = batch.restorations.of(item);
    restoration.values = hypothesis;
    batch.restorations.set(item, restoration);
}

void blame(const RecipeFit& fit, const Bounds& bounds, std::span<const Index> items, BatchResults& batch) {
    for (const Index item : items) {
        batch.addMisapplied(fit, bounds.channels, item);
        restoreBy(fit.hypothesis, item, batch);
    }
}

} // namespace

void OffGridItems::add(Index item, const ItemCase& examined) {
    m_items.push_back(item);
    m_precision = examined.sample.precision;
    m_wholeNumbers = m_wholeNumbers && examined.sample.allWhole;
}

void OffGridItems::judge(BatchResults& batch) const {
    if (m_items.empty() || !isFloat(m_inspection.tensor.dtype()) || !m_inspection.meaning.isAmong(kScaledValues))
        return;
    const bool areMost = 2 * std::ssize(m_items) > m_inspection.view.items();
    Bounds bounds = boundsOf(m_items, batch);
    if (std::ssize(m_items) == m_inspection.view.items() && !batch.restorations.of(0).repair)
        batch.bounds = bounds;
    std::optional<RecipeFit> fit = faultOf(bounds, m_items, batch);
    // A few items beside healthy ones are more likely augmented than faulty.
    if (fit && (fit->certain || areMost)) {
        blame(*fit, bounds, m_items, batch);
    } else {
        const std::vector<Index> healthy = m_items.size() > 1 ? blameOutliers(batch) : m_items;
        if (healthy != m_items)
            bounds = boundsOf(healthy, batch);
        // If the user has stated constants, only those are tried.
        const auto candidates = m_inspection.choices.recipe ? m_candidates.first(1) : m_candidates;
        fit = batch.structureless ? std::nullopt : fitBounds(bounds, candidates);
    }
    std::optional<RecipeFit>& recipe = batch.recipe;
    if (recipe)
        recipe->exact = false;
    if (fit && (!recipe || (recipe->recipe().isCustom() && areMost)))
        recipe = fit;
    findOtherRecipes(batch);
}

Bounds OffGridItems::boundsOf(std::span<const Index> items, const BatchResults& batch) const {
    // A scramble mixes the channels, so the bounds of the repaired first item are used for all items.
    if (items.empty() || !batch.restorations.of(items[0]).repair)
        return Bounds::of(m_inspection.view, m_inspection.statistics, items, m_precision);
    const ImageView repaired = batch.restorations.of(items[0]).repaired(m_inspection.view.item(items[0]));
    return Bounds::of(repaired, scan(repaired), countingUp(1), m_precision);
}

std::optional<RecipeFit> OffGridItems::faultOf(const Bounds& bounds, std::span<const Index> items,
                                               const BatchResults& batch) const {
    // The values count as photos if one of this many items looks like a photo.
    constexpr std::size_t kMostLookedAt = 3;
    if (m_wholeNumbers || m_inspection.tensor.imageFile || m_inspection.meaning.is(Kind::Other))
        return std::nullopt;
    std::optional<RecipeFit> fit = fitFaultyBounds(bounds, m_candidates);
    // One channel could be depth, sound or a probability, at any scale.
    if (!fit || (!fit->certain && m_inspection.view.channels() == 1))
        return std::nullopt;
    for (const Index item : items.first(std::min(items.size(), kMostLookedAt))) {
        const ImageView image = batch.restorations.of(item).repaired(m_inspection.view.item(item));
        // Noise can make a faint image as rough as pure noise, or cover half of it, so its edges are tested instead.
        if (bounds.hasNoise ? edgeAgreementOf(image) >= kColourAgreement / 2 : looksLikePhoto(image))
            return fit;
    }
    return std::nullopt;
}

std::vector<Index> OffGridItems::blameOutliers(BatchResults& batch) const {
    std::vector<Index> others;
    for (const Index& item : m_items) {
        const Bounds bounds = hasOddScale(item) ? boundsOf({&item, 1}, batch) : Bounds{};
        if (const auto own = faultOf(bounds, {&item, 1}, batch); own && own->certain)
            blame(*own, bounds, {&item, 1}, batch);
        else
            others.push_back(item);
    }
    return others;
}

void OffGridItems::findOtherRecipes(BatchResults& batch) const {
    const std::optional<RecipeFit>& usual = batch.recipe;
    if (!usual || !usual->hypothesis.isHealthy() || usual->recipe().isCustom() || m_inspection.view.items() == 1)
        return;
    for (const Index& item : m_items) {
        if (batch.restorations.of(item).values || !hasOddScale(item))
            continue;
        const Bounds bounds = boundsOf({&item, 1}, batch);
        const std::optional<AlternativeRecipe> rival = findAlternativeRecipe(bounds, usual->recipe());
        // Lowering the contrast puts an item within another recipe's range, but does not make it fill that range.
        if (!rival || !rival->evident || !rival->hypothesis.isHealthy() ||
            !ImpliedImage::by(rival->hypothesis.stored, bounds).fillsRange())
            continue;
        batch.addUse({rival->hypothesis}, item);
        restoreBy(rival->hypothesis, item, batch);
    }
}

bool OffGridItems::hasOddScale(Index item) const {
    // Every value fault, and 0..1 among standardized values, changes the range by at least this factor. Items with the
    // batch's usual range are not searched.
    constexpr double kOddScale = 2;
    const auto rangeOf = [&](Index which) {
        const Moments values = pooled(m_inspection.statistics.item(which));
        return values.max - values.min;
    };
    const Index count = m_inspection.statistics.itemsKept();
    // The median of three items is used, since any one of them may be the outlier.
    std::array ranges{rangeOf(spread(0, 3, count)), rangeOf(spread(1, 3, count)), rangeOf(spread(2, 3, count))};
    std::ranges::sort(ranges);
    return count < 3 || rangeOf(item) > kOddScale * ranges[1] || rangeOf(item) < ranges[1] / kOddScale;
}

} // namespace ti
