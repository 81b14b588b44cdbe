#include "core/diagnose/engine/off_grid_items.hpp"

#include "core/diagnose/detector.hpp"
#include "core/meaning/texture.hpp"

namespace ti {
namespace {

void restoreBy(const Hypothesis& hypothesis, Index item, Survey& survey) {
    Restoration restoration = survey.restorations.of(item);
    restoration.values = hypothesis;
    survey.restorations.set(item, restoration);
}

void blame(const RecipeFit& fit, const Bounds& bounds, std::span<const Index> items, Survey& survey) {
    for (const Index item : items) {
        survey.addMisapplied(fit, bounds.channels, item);
        restoreBy(fit.hypothesis, item, survey);
    }
}

} // namespace

void OffGridItems::add(Index item, const ItemCase& examined) {
    m_items.push_back(item);
    m_precision = examined.sample.precision;
    m_wholeNumbers = m_wholeNumbers && examined.sample.allWhole;
}

void OffGridItems::judge(Survey& survey) const {
    if (m_items.empty() || !isFloat(m_inspection.tensor.dtype()) || !m_inspection.meaning.isAmong(kScaledValues))
        return;
    const bool areMost = 2 * std::ssize(m_items) > m_inspection.view.items();
    Bounds bounds = boundsOf(m_items, survey);
    if (std::ssize(m_items) == m_inspection.view.items() && !survey.restorations.of(0).repair)
        survey.bounds = bounds;
    std::optional<RecipeFit> fit = faultOf(bounds, m_items, survey);
    // A few items beside healthy ones are more likely augmented than faulty.
    if (fit && (fit->certain || areMost)) {
        blame(*fit, bounds, m_items, survey);
    } else {
        const std::vector<Index> healthy = m_items.size() > 1 ? blameOddOnes(survey) : m_items;
        if (healthy != m_items)
            bounds = boundsOf(healthy, survey);
        // With stated constants, only those are in question.
        const auto candidates = m_inspection.choices.recipe ? m_candidates.first(1) : m_candidates;
        fit = survey.structureless ? std::nullopt : fitBounds(bounds, candidates);
    }
    std::optional<RecipeFit>& recipe = survey.recipe;
    if (recipe)
        recipe->exact = false;
    if (fit && (!recipe || (recipe->recipe().isCustom() && areMost)))
        recipe = fit;
    findOtherRecipes(survey);
}

Bounds OffGridItems::boundsOf(std::span<const Index> items, const Survey& survey) const {
    // A disorder mixes the channels, and those of the first item, once repaired, then stand for all.
    if (items.empty() || !survey.restorations.of(items[0]).repair)
        return Bounds::of(m_inspection.view, m_inspection.statistics, items, m_precision);
    const ImageView repaired = survey.restorations.of(items[0]).repaired(m_inspection.view.item(items[0]));
    return Bounds::of(repaired, scan(repaired), countingUp(1), m_precision);
}

std::optional<RecipeFit> OffGridItems::faultOf(const Bounds& bounds, std::span<const Index> items,
                                               const Survey& survey) const {
    // One photo among this many shows that the values are a photo's.
    constexpr std::size_t kMostLookedAt = 3;
    if (m_wholeNumbers || m_inspection.tensor.picture || m_inspection.meaning.is(Kind::Other))
        return std::nullopt;
    std::optional<RecipeFit> fit = fitFaultyBounds(bounds, m_candidates);
    // One channel could be depth, sound or a probability, at any scale.
    if (!fit || (!fit->certain && m_inspection.view.channels() == 1))
        return std::nullopt;
    for (const Index item : items.first(std::min(items.size(), kMostLookedAt))) {
        const ImageView picture = survey.restorations.of(item).repaired(m_inspection.view.item(item));
        // Noise makes the whole as rough as itself if the picture is faint, and may cover half of it.
        if (bounds.hasNoise ? edgeAgreementOf(picture) >= kColourAgreement / 2 : looksLikePhoto(picture))
            return fit;
    }
    return std::nullopt;
}

std::vector<Index> OffGridItems::blameOddOnes(Survey& survey) const {
    std::vector<Index> others;
    for (const Index& item : m_items) {
        const Bounds bounds = hasOddScale(item) ? boundsOf({&item, 1}, survey) : Bounds{};
        if (const auto own = faultOf(bounds, {&item, 1}, survey); own && own->certain)
            blame(*own, bounds, {&item, 1}, survey);
        else
            others.push_back(item);
    }
    return others;
}

void OffGridItems::findOtherRecipes(Survey& survey) const {
    const std::optional<RecipeFit>& usual = survey.recipe;
    if (!usual || !usual->hypothesis.isHealthy() || usual->recipe().isCustom() || m_inspection.view.items() == 1)
        return;
    for (const Index& item : m_items) {
        if (survey.restorations.of(item).values || !hasOddScale(item))
            continue;
        const Bounds bounds = boundsOf({&item, 1}, survey);
        const std::optional<Rival> rival = findRival(bounds, usual->recipe());
        // Lowering the contrast puts an item within another recipe's range, but not on its very ends.
        if (!rival || !rival->evident || !rival->hypothesis.isHealthy() ||
            !ImpliedPicture::by(rival->hypothesis.stored, bounds).fillsRange())
            continue;
        survey.addUse({rival->hypothesis}, item);
        restoreBy(rival->hypothesis, item, survey);
    }
}

bool OffGridItems::hasOddScale(Index item) const {
    // Every value fault, and 0..1 among standardized values, changes the range at least this much. An item of the
    // batch's usual size is spared the search.
    constexpr double kOddScale = 2;
    const auto rangeOf = [&](Index which) {
        const Moments values = pooled(m_inspection.statistics.item(which));
        return values.max - values.min;
    };
    const Index count = m_inspection.statistics.itemsKept();
    // The median of three, since any one may be the odd one.
    std::array ranges{rangeOf(spread(0, 3, count)), rangeOf(spread(1, 3, count)), rangeOf(spread(2, 3, count))};
    std::ranges::sort(ranges);
    return count < 3 || rangeOf(item) > kOddScale * ranges[1] || rangeOf(item) < ranges[1] / kOddScale;
}

} // namespace ti
