#include "core/diagnose/engine/batch_examiner.hpp"

#include "core/diagnose/engine/item_examiner.hpp"
#include "core/diagnose/engine/off_grid_items.hpp"
#include "core/meaning/texture.hpp"

#include <fmt/core.h>

#include <map>

namespace ti {
namespace {

/// In a large batch, this many probe items are examined thoroughly. The others are only if they stand out, or if a
/// probe is faulty.
constexpr Index kProbes = 12;
/// Items are examined this many at a time, so that their results never all exist at once.
constexpr Index kChunkSize = 1024;

using GridKey = std::pair<ValueFault, std::string>;

GridKey gridOf(const RecipeFit& fit) {
    return {fit.hypothesis.fault, fit.recipe().name};
}

/// The fit that most items agree with, weighted by their confidence.
std::optional<RecipeFit> bestSupported(const std::vector<ItemCase>& items) {
    std::optional<RecipeFit> best;
    double bestSupport = 0;
    for (const ItemCase& item : items) {
        double support = 0;
        for (const ItemCase& other : items)
            if (item.fit && other.fit && !other.blank && gridOf(*other.fit) == gridOf(*item.fit))
                support += other.fit->confidence * item.fit->confidence;
        if (support > bestSupport) {
            bestSupport = support;
            best = item.fit;
        }
    }
    return best;
}

class BatchExaminer {
public:
    BatchExaminer(const Inspection& inspection, const Control& control)
        : m_inspection(inspection), m_control(control), m_items(inspection.statistics.itemsKept()),
          m_examiner(inspection, inspection.goal.checkScope), m_offGrid(inspection, m_examiner.candidates()) {}

    BatchResults run() {
        // Probing is not needed if a contract states the recipe and all items are examined thoroughly anyway.
        const bool isRecipeStated =
            m_inspection.goal.checkScope && m_inspection.choices.recipe && m_items <= kAllThorough;
        examineAll(isRecipeStated || probe() || m_items <= kAllThorough);
        discountChanceFindings();
        m_batch.structureless = isStructureless();
        settleRecipe();
        return std::move(m_batch);
    }

private:
    [[nodiscard]] ItemCase examine(Index item, bool thorough) const {
        return m_examiner.examine(item, m_inspection.view.item(item), m_inspection.statistics.item(item), thorough);
    }

    /// Examines a few probe items first, to learn the usual recipe. Returns whether any of them is faulty.
    bool probe() {
        std::vector<ItemCase> probes(m_items > 1 ? std::min(m_items, kProbes) : 0);
        parallelFor(std::ssize(probes), m_control.silent(),
                    [&](Index number) { probes[number] = examine(spread(number, std::ssize(probes), m_items), true); });
        m_examiner.expect(bestSupported(probes));
        return std::ranges::any_of(
            probes, [](const ItemCase& item) { return std::ranges::any_of(item.findings, &Finding::isFault); });
    }

    void examineAll(bool thorough) {
        // One item is always examined thoroughly, since only that can measure an unlisted recipe.
        const Index alwaysThorough = spread(0, kProbes, m_items);
        for (Index first = 0; first < m_items; first += kChunkSize) {
            std::vector<ItemCase> chunk(std::min(kChunkSize, m_items - first));
            parallelFor(std::ssize(chunk), m_control.silent(), [&](Index number) {
                chunk[number] = examine(first + number, thorough || first + number == alwaysThorough);
                // Frees the repaired copy and the sampled values, which are large.
                chunk[number].view = {};
                chunk[number].sample.channels.clear();
            });
            for (Index number = 0; number < std::ssize(chunk); ++number)
                collect(first + number, std::move(chunk[number]));
            m_control.checkpoint(first + std::ssize(chunk), m_items);
        }
    }

    void collect(Index item, ItemCase examined) {
        m_batch.blank.push_back(examined.blank);
        if (examined.blank) {
            if (m_items == 1) // In a batch a blank item has no vote, since one value fits many grids.
                m_batch.recipe = examined.fit;
        } else if (examined.fit) {
            vote(*examined.fit, examined.moments, item);
        } else if (pooled(examined.moments).count > 0) {
            m_offGrid.add(item, examined);
        }
        for (Finding& finding : examined.findings)
            m_batch.addFinding(std::move(finding), item);
        m_batch.restorations.set(item, examined.restoration);
    }

    void vote(const RecipeFit& fit, std::span<const Moments> moments, Index item) {
        const auto [found, isNew] = m_grids.try_emplace(gridOf(fit));
        RecipeUse& use = found->second;
        if (isNew)
            use.values = pooled(moments);
        if (isNew || fit.exact > use.fit.exact || fit.confidence > use.fit.confidence)
            use.fit = fit;
        use.items.push_back(item);
        if (!fit.hypothesis.isHealthy())
            m_batch.addMisapplied(fit, moments, item);
    }

    /// The tests of an image's structure err now and then, so among thousands of items a few fail them by chance.
    void discountChanceFindings() {
        constexpr Index kFewestItems = 1000;
        if (m_items < kFewestItems)
            return;
        // Of aliased tiles of 32 by 32 pixels, up to one in 300 fails. Larger images do so far less often.
        constexpr Index kLargestTile = Index{64} * 64;
        const Index itemsPerChance = m_inspection.view.pixels() <= kLargestTile ? 200 : 5000;
        std::map<FindingId, Index> counts;
        for (const Finding& finding : m_batch.findings)
            counts[finding.id] += std::ssize(finding.items);
        for (Finding& finding : m_batch.findings) {
            if (finding.kind().hides != Hides::RisksOfItem || counts[finding.id] * itemsPerChance > m_items)
                continue;
            finding.doubt();
            finding.title = fmt::format("a few images look as if they had this fault: {}", finding.kind().shortTitle);
            finding.evidence.add(" Among so many images, that happens by chance.");
            finding.fix = Action::advice("Look at these images.", "A fault in the code would affect far more of them.");
            finding.routine = true;
            finding.undone = false;
            for (const Index item : finding.items)
                m_batch.restorations.set(item, {.values = m_batch.restorations.of(item).values});
        }
    }

    [[nodiscard]] bool isStructureless() const {
        // Noise measures 1 +- 0.05, and the busiest photos 0.75.
        constexpr double kNoise = 0.85;
        // The first slices of a CT or MRI scan show air, which is all noise.
        const auto start = m_batch.blank.begin() + (m_inspection.meaning.is(Kind::Volume) ? m_items / 2 : 0);
        const Index first = std::find(start, m_batch.blank.end(), false) - m_batch.blank.begin();
        return first < m_items && m_inspection.view.pixels() > 1 &&
               roughnessOf(m_batch.restorations.of(first).repaired(m_inspection.view.item(first))) > kNoise;
    }

    /// Unlisted constants show their fault only in items with enough contrast. But items with the same grid step went
    /// through the same code, so they all have it.
    void shareFaultsByStep() {
        const auto healthy = m_grids.find({ValueFault::None, "custom"});
        if (healthy == m_grids.end())
            return;
        for (auto& [key, faulty] : m_grids) {
            if (key.first == ValueFault::None)
                continue;
            RecipeUse& use = faulty;
            std::erase_if(healthy->second.items, [&](Index item) {
                Restoration restoration = m_batch.restorations.of(item);
                if (!restoration.values || !restoration.values->stored.sharesStepWith(use.fit.stored()))
                    return false;
                restoration.values = use.fit.hypothesis;
                m_batch.restorations.set(item, restoration);
                m_batch.addMisapplied(use.fit, m_inspection.statistics.item(item), item);
                use.items.push_back(item);
                return true;
            });
        }
    }

    void settleRecipe() {
        shareFaultsByStep();
        for (auto& [key, use] : m_grids)
            m_batch.uses.push_back(std::move(use));
        std::optional<RecipeFit>& recipe = m_batch.recipe;
        if (!m_batch.uses.empty())
            recipe =
                std::ranges::max_element(m_batch.uses, {}, [](const RecipeUse& use) { return use.items.size(); })->fit;
        if (recipe && recipe->recipe().isCustom())
            adoptMeasuredRecipe(*recipe);
        m_offGrid.judge(m_batch);
        // Blank and off-grid items are shown like the rest, or one bad item would set the scale for all.
        for (Restoration& restoration : m_batch.restorations.distinct())
            if (recipe && !restoration.values)
                restoration.values = recipe->hypothesis;
    }

    /// Each item gives its mean only within a range. Items with the same grid step get the batch's narrower estimate.
    void adoptMeasuredRecipe(RecipeFit& fit) {
        const auto sameStep = [&](const Restoration& one) {
            return one.values && one.values->recipe.isCustom() && !one.unwrapping &&
                   one.values->stored.sharesStepWith(fit.stored());
        };
        const std::span<Restoration> distinct = m_batch.restorations.distinct();
        if (std::ranges::any_of(distinct, [&](const Restoration& one) { return one.values && !sameStep(one); })) {
            fit.exact = false; // The items were scaled one by one.
            fit.confidence /= 2;
            return;
        }
        const bool allHealthy = m_batch.findings.empty() && m_batch.misapplied.empty();
        if (allHealthy && m_inspection.view.items() > 1)
            settleMean(fit, m_inspection.statistics.channels);
        for (Restoration& restoration : distinct)
            if (sameStep(restoration))
                restoration.values = fit.hypothesis;
    }

    const Inspection& m_inspection;
    const Control& m_control;
    Index m_items;
    ItemExaminer m_examiner;
    OffGridItems m_offGrid;
    std::map<GridKey, RecipeUse> m_grids;
    BatchResults m_batch;
};

} // namespace

BatchResults examineItems(const Inspection& inspection, const Control& control) {
    return BatchExaminer(inspection, control).run();
}

} // namespace ti
