#include "core/compare/comparison.hpp"

#include "core/compare/explanation.hpp"

#include <numeric>

namespace ti {
namespace {

/// Matching every item against every other is quadratic, and shuffled batches are never larger than this.
constexpr Index kMostShuffledItems = 4096;

std::optional<Scaling> storedScaling(const Inspection& side) {
    const auto& fit = side.recipe();
    return fit && side.view.channels() <= kMostColourChannels ? std::optional(fit->stored()) : std::nullopt;
}

double peakOf(const Inspection& side) {
    const Moments& all = side.statistics.all;
    const auto scaling = storedScaling(side);
    return scaling ? kWhite / std::ranges::min(scaling->deviation) : all.max > all.min ? all.max - all.min : 1;
}

ChainSearch searchFor(const Inspection& a, const Inspection& b, Index item, Tolerance tolerance) {
    const auto exact = [](const Inspection& side) { return side.recipe() && side.recipe()->exact; };
    ChainSearch search{{storedScaling(a), storedScaling(b), exact(a), exact(b)}, tolerance, peakOf(b) / kWhite};
    const Correction& own = b.diagnosis.correctionFor(item);
    // A disorder that both sides share is no difference between them.
    if (own.repair != Correction::Repair::None &&
        a.diagnosis.correctionFor(std::min(item, a.view.items() - 1)).repair != own.repair)
        search.readingsOfB.push_back(own);
    search.readingsOfB.emplace_back();
    const bool channelsLast = isChannelsLast(b.layout.shownAs);
    for (const bool planar : {!channelsLast, channelsLast})
        if (b.view.channels() > 1 && b.view.channels() <= kMostColourChannels)
            search.readingsOfB.push_back(
                {Correction::Repair::Unscramble, planar ? MemoryOrder::Planar : MemoryOrder::Interleaved});
    return search;
}

/// An item that differs and has something to see.
Index representative(const Comparison& comparison) {
    const Statistics& statistics = comparison.b->statistics;
    std::vector<Index> items = comparison.before ? comparison.before->itemsOutside : std::vector<Index>{};
    if (items.empty()) {
        items.resize(statistics.itemsKept());
        std::iota(items.begin(), items.end(), 0);
    }
    const auto found = std::ranges::find_if(items, [&](Index item) {
        return item < statistics.itemsKept() && !std::ranges::all_of(statistics.item(item), &Moments::isConstant);
    });
    return found == items.end() ? items.front() : *found;
}

/// For each of B's items, the item of A that the chain brings closest. Empty unless each gets its own.
std::vector<Index> matchItems(Chain chain, const ImageView& a, const ImageView& b, const Control& control) {
    constexpr Index kProbes = 96;
    using Signature = std::array<float, kProbes>;
    chain.precision.reset();
    std::vector<Signature> ofA(a.items());
    std::vector<Signature> ofB(b.items());
    parallelFor(std::max(a.items(), b.items()), control.silent(), [&](Index item) {
        const Aligned pair = align(chain, a.item(item % a.items()), b.item(item % b.items())).value();
        for (Index probe = 0; probe < kProbes; ++probe) {
            const Index c = probe % pair.b.channels();
            const Index y = scatter(probe, pair.b.height());
            const Index x = scatter(probe + kProbes, pair.b.width());
            const auto finite = [](double value) { return std::abs(value) < 1e18 ? static_cast<float>(value) : 0; };
            if (item < a.items())
                ofA[item][probe] = finite(pair.affine[c](pair.a.at(pair.channels[c], y, x)));
            if (item < b.items())
                ofB[item][probe] = finite(pair.b.at(c, y, x));
        }
    });
    std::vector<Index> unused(a.items());
    std::iota(unused.begin(), unused.end(), 0);
    std::vector<Index> partners;
    for (const Signature& wanted : ofB) {
        if (unused.empty())
            return {};
        const auto nearest = std::ranges::min_element(unused, {}, [&](Index item) {
            return std::transform_reduce(wanted.begin(), wanted.end(), ofA[item].begin(), 0.0F, std::plus(),
                                         [](float x, float y) { return std::abs(x - y); });
        });
        partners.push_back(*nearest);
        unused.erase(nearest);
    }
    return partners;
}

class Comparer {
public:
    Comparer(Comparison& comparison, Tolerance tolerance, const Control& control)
        : m_out(comparison), m_a(*comparison.a), m_b(*comparison.b), m_tolerance(tolerance), m_control(control) {}

    void run() {
        m_out.chain.values = ValueMap::identity(m_b.view.channels());
        if (m_a.tensor.size() == 0 || m_b.tensor.size() == 0) {
            m_out.related = m_a.tensor.shape == m_b.tensor.shape;
            m_out.verdict = !m_out.related                             ? Verdict::Different
                            : m_a.tensor.dtype() == m_b.tensor.dtype() ? Verdict::Identical
                                                                       : Verdict::Close;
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
        const auto axesOf = [](const Inspection& side) { return std::pair(side.layout.shownAs, side.tensor.rank()); };
        if (axesOf(m_a) != axesOf(m_b))
            trial->chain.causes.insert(CauseKind::Layout);
        verify(*trial);
    }

private:
    /// Whether that already settles it.
    bool measureBefore() {
        // Element for element, so both are read alike whatever each one's own layout is.
        const ImageView a = viewOf(m_a.tensor, m_b.layout.shownAs);
        const AlignedItem pairs = [&](Index item) {
            return align(m_out.chain, a.item(item), m_b.view.item(item)).value();
        };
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
        for (Index item = 0; a.items() == 1 && item < std::min<Index>(m_b.view.items(), 16); ++item) {
            if (auto trial = item == m_out.item ? std::nullopt : search.fully(a, m_b.view.item(item), m_control)) {
                m_out.item = item;
                return trial;
            }
        }
        // Values that differ in a few places only, where there is too little picture to fit anything to.
        const bool fewDiffer = m_out.before && m_out.before->all.shareOutside() < 0.5 && a.sameItemSize(b);
        return fewDiffer ? std::optional(Trial{m_out.chain, Residual::Local, m_tolerance}) : std::nullopt;
    }

    [[nodiscard]] Index pairedItems() const { return m_b.view.items() <= m_a.view.items() ? m_b.view.items() : 1; }

    [[nodiscard]] AlignedItem pairsOf(const Chain& chain) const {
        return [this, &chain](Index number) {
            const Index item = pairedItems() == m_b.view.items() ? number : m_out.item;
            return align(chain, m_a.view.item(std::min(chain.partnerOf(item), m_a.view.items() - 1)),
                         m_b.view.item(item))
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
            shuffled.chain.causes.insert(CauseKind::BatchOrder);
            const bool reorders =
                shuffled.chain.itemOfA != ValueMap::identity(std::ssize(shuffled.chain.itemOfA)).channels;
            Metrics reordered;
            const Residual left = reorders ? apply(shuffled, reordered) : Residual::Other;
            if (reorders && reordered.all.rms() < after.all.rms() / 2) {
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
        after.peak = after.levels ? peakOf(m_b) : peakOf(m_a) * std::abs(trial.chain.values.affine[0].gain);
        addSsim(after, pairedItems(), pairsOf(m_out.chain));
        if (after.worst && pairedItems() < m_b.view.items())
            after.worst->item = m_out.item;
        m_out.after = after;
        const bool whole = m_a.view.items() == m_b.view.items();
        if (whole && m_out.chain.causes.empty()) // The same items under other leading axes.
            m_out.chain.causes.insert(CauseKind::Layout);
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

Comparison compare(std::shared_ptr<const Inspection> a, std::shared_ptr<const Inspection> b, Tolerance tolerance,
                   const Control& control) {
    Comparison comparison{std::move(a), std::move(b)};
    Comparer(comparison, tolerance, control).run();
    explain(comparison, tolerance);
    return comparison;
}

} // namespace ti
