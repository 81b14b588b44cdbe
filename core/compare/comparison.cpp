#include "core/compare/comparison.hpp"

#include "core/compare/cause_methods.hpp"
#include "core/compare/chain/value_map.hpp"
#include "core/compare/explanation.hpp"
#include "core/compare/metrics/ssim.hpp"
#include "core/compare/search/chain_search.hpp"
#include "core/compare/search/item_matching.hpp"
#include "core/diagnose/unscrambling_repair.hpp"

namespace ti {
namespace {

std::optional<Scaling> storedScaling(const Inspection& side) {
    const auto& fit = side.recipe();
    return fit && side.view.channels() <= kMostColourChannels ? std::optional(fit->stored()) : std::nullopt;
}

double peakOf(const Inspection& side) {
    const Moments& all = side.statistics.all;
    if (const auto scaling = storedScaling(side))
        return kWhite / std::ranges::min(scaling->deviation);
    return all.max > all.min ? all.max - all.min : 1;
}

std::vector<std::optional<RepairOfB>> readingsOf(const Inspection& b, Index item, const Inspection& a) {
    std::vector<std::optional<RepairOfB>> readings;
    const std::optional<Repair>& own = b.restorations.of(item).repair;
    // A disorder that both sides share is no difference between them.
    if (own && !a.restorations.of(std::min(item, a.view.items() - 1)).repairs(own->fault))
        if (const std::optional<CauseId> cause = causeShownBy(own->fault))
            readings.emplace_back(RepairOfB{*cause, *own});
    readings.emplace_back();
    if (b.view.channels() > 1 && b.view.channels() <= kMostColourChannels)
        for (const MemoryOrder order : {b.axes().order(), opposite(b.axes().order())})
            readings.emplace_back(RepairOfB{CauseId::Scrambled, unscramblingRepair(b.form(), order)});
    return readings;
}

ChainSearch searchFor(const Inspection& a, const Inspection& b, Index item, Tolerance tolerance) {
    const auto exact = [](const Inspection& side) { return side.recipe() && side.recipe()->exact; };
    return {.recipes = {.a = storedScaling(a), .b = storedScaling(b), .exactA = exact(a), .exactB = exact(b)},
            .tolerance = tolerance,
            .level = peakOf(b) / kWhite,
            .readingsOfB = readingsOf(b, item, a)};
}

/// An item that differs and has something to see.
Index representative(const Comparison& comparison) {
    const Statistics& statistics = comparison.b->statistics;
    std::vector<Index> items = comparison.before ? comparison.before->itemsOutside : std::vector<Index>{};
    if (items.empty())
        items = countingUp(statistics.itemsKept());
    const auto found = std::ranges::find_if(items, [&](Index item) {
        return item < statistics.itemsKept() && !std::ranges::all_of(statistics.item(item), &Moments::isConstant);
    });
    return found == items.end() ? items.front() : *found;
}

class Comparer {
public:
    Comparer(Comparison& comparison, const Control& control)
        : m_out(comparison), m_a(*comparison.a), m_b(*comparison.b), m_tolerance(comparison.tolerance),
          m_control(control) {}

    void run() {

        if (m_a.tensor.size() == 0 || m_b.tensor.size() == 0) {
            m_out.related = m_a.tensor.shape == m_b.tensor.shape;
            if (m_out.related)
                m_out.verdict = m_a.tensor.dtype() == m_b.tensor.dtype() ? Verdict::Identical : Verdict::Close;
            return;
        }
        if (m_a.tensor.shape == m_b.tensor.shape && measureBefore())
            return;
        m_out.item = representative(m_out);
        std::optional<Trial> trial = findChain();
        m_out.related = trial.has_value();
        if (!trial) {
            m_out.after = m_out.before;
            m_out.residual = Residual::Other;
            return;
        }
        const auto axesOf = [](const Inspection& side) { return std::pair(side.layout(), side.tensor.rank()); };
        if (axesOf(m_a) != axesOf(m_b))
            trial->chain.causes.insert(CauseId::Layout);
        verify(*trial);
    }

private:
    /// Whether that already settles it.
    bool measureBefore() {
        // Element for element, so both are read alike whatever each one's own layout is.
        const ImageView a = viewOf(m_a.tensor, m_b.axes());
        const AlignedItem pairs = [&](Index item) { return Aligned::asTheyAre(a.item(item), m_b.view.item(item)); };
        Metrics before = measure(a.items(), pairs, m_tolerance, m_control.stage(0, 0.4));
        before.peak = peakOf(m_a);
        before.levels = storedScaling(m_a);
        addSsim(before, a.items(), pairs);
        m_out.before = before;
        if (!before.withinTolerance())
            return false;
        m_out.after = before;
        // Doubles cannot tell 64-bit integers above 2^53 apart.
        const bool wideIntegers =
            !isFloat(m_a.tensor.dtype()) && std::max(m_a.statistics.all.max, -m_a.statistics.all.min) >= 0x1p53;
        const bool same =
            before.all.largest() == 0 && m_a.tensor.dtype() == m_b.tensor.dtype() &&
            (!wideIntegers || m_a.tensor.contiguous().bytes.text() == m_b.tensor.contiguous().bytes.text());
        m_out.verdict = same ? Verdict::Identical : Verdict::Close;
        return true;
    }

    std::optional<Trial> findChain() {
        const ImageView& a = m_a.view;
        if (a.channels() > 1 && a.channels() < m_b.view.channels()) // No cause makes channels out of nothing.
            return std::nullopt;
        const ChainSearch search = searchFor(m_a, m_b, m_out.item, m_tolerance);
        const ImageView b = m_b.view.item(m_out.item);
        const Index inStep = std::min(m_out.item, a.items() - 1);
        // The item in step comes first. An exact match with any item beats a loose one with that.
        const Index rivals = std::min(a.items(), kMostShuffledItems);
        for (Index step = 0; a.items() > 1 && step < rivals; ++step) {
            m_control.throwIfCancelled();
            const auto trial = search.quickly(a.item((inStep + step) % a.items()), b);
            if (trial && (step == 0 || trial->residual == Residual::None))
                return trial;
        }
        // The full search takes a tenth of a second, so only a small batch gets it for every item.
        constexpr Index kFullySearched = 8;
        for (Index step = 0; step < (a.items() <= kFullySearched ? a.items() : 1); ++step) {
            const auto trial = search.fully(a.item((inStep + step) % a.items()), b, m_control);
            if (trial && (step == 0 || trial->residual <= Residual::Resampling))
                return trial;
        }
        // A picture against a batch that holds it.
        for (Index item = 0; a.items() == 1 && item < std::min(m_b.view.items(), 2 * kFullySearched); ++item) {
            if (auto trial = item == m_out.item ? std::nullopt : search.fully(a, m_b.view.item(item), m_control)) {
                m_out.item = item;
                return trial;
            }
        }
        // Values that differ in a few places only, where there is too little picture to fit anything to.
        constexpr double kMostDiffering = 0.5;
        const bool fewDiffer = m_out.before && m_out.before->all.shareOutside() < kMostDiffering && a.sameItemSize(b);
        return fewDiffer ? std::optional(Trial{m_out.chain, Residual::Local, m_tolerance}) : std::nullopt;
    }

    [[nodiscard]] Index pairedItems() const { return m_b.view.items() <= m_a.view.items() ? m_b.view.items() : 1; }

    [[nodiscard]] AlignedItem pairsOf(const Chain& chain) const {
        return [this, &chain, aligner = Aligner(chain, m_a.view.channels())](Index number) {
            const Index item = pairedItems() == m_b.view.items() ? number : m_out.item;
            return aligner(m_a.view.item(std::min(chain.partnerOf(item), m_a.view.items() - 1)), m_b.view.item(item))
                .value();
        };
    }

    /// What the chain leaves over the whole batch.
    Residual apply(const Trial& trial, Metrics& metrics) const {
        const AlignedItem pairs = pairsOf(trial.chain);
        metrics = measure(pairedItems(), pairs, trial.tolerance, m_control.stage(0.5, 1));
        if (metrics.withinTolerance())
            return Residual::None;
        if (metrics.all.unmatched > 0 || trial.residual == Residual::None)
            return Residual::Local;
        std::vector<Residual> residuals(metrics.itemsOutside.size(), trial.residual);
        if (trial.residual == Residual::Resampling && pairedItems() > 1)
            parallelFor(std::ssize(residuals), m_control.silent(), [&](Index number) {
                residuals[number] = classifyResidual(pairs(metrics.itemsOutside[number]), peakOf(m_b) / kWhite);
            });
        return std::ranges::max(residuals);
    }

    void verify(Trial trial) {
        Metrics after;
        m_out.residual = apply(trial, after);
        if (m_out.residual > Residual::Resampling && m_a.view.items() > 1 && m_a.view.items() <= kMostShuffledItems) {
            Trial shuffled = trial;
            shuffled.chain.itemOfA = matchItems(trial.chain, m_a.view, m_b.view, m_control);
            shuffled.chain.causes.insert(CauseId::BatchOrder);
            const bool reorders = shuffled.chain.itemOfA != countingUp(std::ssize(shuffled.chain.itemOfA));
            Metrics reordered;
            const Residual left = reorders ? apply(shuffled, reordered) : Residual::Other;
            constexpr double kClearGain = 0.5; // Matching unrelated items by chance gains far less.
            if (reorders && reordered.all.rms() < after.all.rms() * kClearGain) {
                trial = shuffled;
                after = reordered;
                m_out.residual = left;
            }
        }
        // Causes found on one item are no account of a batch in which they make matters worse.
        const bool worse =
            m_out.before && m_out.residual > Residual::Resampling && after.all.rms() > m_out.before->all.rms();
        m_out.chain = worse ? m_out.chain : trial.chain;
        if (worse || (m_out.before && m_out.chain.causes.empty())) {
            m_out.after = m_out.before;
            m_out.residual = std::max(m_out.residual, Residual::Noise);
            return;
        }
        after.levels = storedScaling(m_b);
        after.peak = after.levels ? peakOf(m_b) : peakOf(m_a) * std::abs(valueMapOf(trial.chain, 1).affine[0].gain);
        addSsim(after, pairedItems(), pairsOf(m_out.chain));
        if (after.worst && pairedItems() < m_b.view.items())
            after.worst->item = m_out.item;
        m_out.after = after;
        const bool whole = m_a.view.items() == m_b.view.items();
        if (whole && m_out.chain.causes.empty()) // The same items under other leading axes.
            m_out.chain.causes.insert(CauseId::Layout);
        m_out.verdict = whole && m_out.residual <= Residual::Resampling ? Verdict::Explained : Verdict::Different;
    }

    Comparison& m_out;
    const Inspection& m_a;
    const Inspection& m_b;
    Tolerance m_tolerance;
    const Control& m_control;
};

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
    Comparer(comparison, control).run();
    explain(comparison);
    return comparison;
}

} // namespace ti
