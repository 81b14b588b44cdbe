#include "core/diagnose/engine/off_grid_items.hpp"

#include "core/meaning/texture.hpp"

namespace ti {
namespace {

void mergeInto(std::vector<Moments>& total, std::span<const Moments> more) {
    total.resize(more.size());
    for (std::size_t c = 0; c < more.size(); ++c)
        total[c].merge(more[c]);
}

void blame(const RecipeFit& fit, std::span<const Moments> moments, std::span<const Index> items, Survey& survey) {
    for (const Index item : items) {
        survey.addMisapplied(fit, moments, item);
        Restoration restoration = survey.restorations.of(item);
        restoration.values = fit.hypothesis;
        survey.restorations.set(item, restoration);
    }
}

} // namespace

void OffGridItems::add(Index item, const ItemCase& examined) {
    m_items.push_back(item);
    mergeInto(m_moments, examined.moments);
    m_precision = examined.sample.precision;
    m_wholeNumbers = m_wholeNumbers && examined.sample.allWhole;
}

void OffGridItems::judge(Survey& survey) const {
    if (m_items.empty() || !isFloat(m_inspection.tensor.dtype()))
        return;
    std::optional<RecipeFit> fit = faultOf(m_moments, m_items, survey);
    if (fit) {
        blame(*fit, m_moments, m_items, survey);
    } else {
        const std::vector<Moments> healthy = m_items.size() > 1 ? blameOddOnes(survey) : m_moments;
        // With stated constants, only those are in question.
        const auto candidates = m_inspection.choices.recipe ? m_candidates.first(1) : m_candidates;
        if (!survey.structureless)
            fit = fitBounds(healthy, std::ssize(m_items), m_precision, candidates);
    }
    std::optional<RecipeFit>& recipe = survey.recipe;
    if (recipe)
        recipe->exact = false;
    const bool areMost = 2 * std::ssize(m_items) > m_inspection.view.items();
    if (fit && (!recipe || (recipe->recipe().isCustom() && areMost)))
        recipe = fit;
}

std::optional<RecipeFit> OffGridItems::faultOf(std::span<const Moments> moments, std::span<const Index> items,
                                               const Survey& survey) const {
    // One photo among this many shows that the values are a photo's.
    constexpr std::size_t kMostLookedAt = 3;
    if (m_wholeNumbers || m_inspection.tensor.picture || m_inspection.meaning.is(Kind::Other))
        return std::nullopt;
    std::optional<RecipeFit> fit = fitFaultyBounds(moments, m_precision, m_candidates);
    // One channel could be depth, sound or a probability, at any scale.
    if (!fit || (!fit->certain && m_inspection.view.channels() == 1))
        return std::nullopt;
    for (const Index item : items.first(std::min(items.size(), kMostLookedAt)))
        if (looksLikePhoto(survey.restorations.of(item).repaired(m_inspection.view.item(item))))
            return fit;
    return std::nullopt;
}

std::vector<Moments> OffGridItems::blameOddOnes(Survey& survey) const {
    std::vector<Moments> others(m_moments.size());
    for (const Index& item : m_items) {
        const auto moments = m_inspection.statistics.item(item);
        const auto own = mayBeFaulty(moments) ? faultOf(moments, {&item, 1}, survey) : std::nullopt;
        if (own && own->certain)
            blame(*own, moments, {&item, 1}, survey);
        else
            mergeInto(others, moments);
    }
    return others;
}

bool OffGridItems::mayBeFaulty(std::span<const Moments> moments) const {
    // Every value fault changes the scale at least threefold, so an item of the batch's usual size is spared the
    // search.
    constexpr double kOddScale = 2.5;
    const double own = pooled(moments).deviation();
    const double usual = pooled(m_inspection.statistics.item(m_items[m_items.size() / 2])).deviation();
    return std::ssize(m_items) <= kAllThorough || own > kOddScale * usual || own < usual / kOddScale;
}

} // namespace ti
