#include "core/compare/comparer.hpp"

#include "core/compare/cause_methods.hpp"
#include "core/compare/chain/geometry.hpp"
#include "core/compare/chain/value_map.hpp"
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

/// Whether an error of one 8-bit level can be put down to rounding. In a mask or a label map it is a different class.
bool has8BitLevels(const Inspection& side) {
    constexpr double kFewestLevels = 16;
    const std::optional<Scaling> scaling = storedScaling(side);
    const Moments& all = side.statistics.all;
    return scaling && side.meaning.is(Kind::Photo) && (all.max - all.min) * scaling->deviation[0] >= kFewestLevels;
}

double peakOf(const Inspection& side) {
    const Moments& all = side.statistics.all;
    if (const auto scaling = storedScaling(side))
        return kWhite / std::ranges::min(scaling->deviation);
    return all.max > all.min ? all.max - all.min : 1;
}

/// The repairs of B that the search should try, in order. An empty entry stands for B as it is.
std::vector<std::optional<RepairOfB>> repairsToTry(const Inspection& b, Index item, const Inspection& a) {
    std::vector<std::optional<RepairOfB>> repairs;
    const std::optional<Repair>& own = b.restorations.of(item).repair;
    // If A and B are scrambled in the same way, that is not a difference between them.
    if (own && !a.restorations.of(std::min(item, a.view.items() - 1)).repairs(own->fault))
        if (const std::optional<CauseId> cause = causeShownBy(own->fault))
            repairs.emplace_back(RepairOfB{*cause, *own});
    repairs.emplace_back();
    if (b.view.channels() > 1 && b.view.channels() <= kMostColourChannels)
        for (const MemoryOrder order : {b.axes().order(), opposite(b.axes().order())})
            repairs.emplace_back(RepairOfB{CauseId::Scrambled, unscramblingRepair(b.form(), order)});
    return repairs;
}

ChainSearch searchFor(const Inspection& a, const Inspection& b, Index item, Tolerance tolerance) {
    const auto exact = [](const Inspection& side) { return side.recipe() && side.recipe()->exact; };
    return {.recipes = {.a = storedScaling(a), .b = storedScaling(b), .exactA = exact(a), .exactB = exact(b)},
            .tolerance = tolerance,
            .level = peakOf(b) / kWhite,
            .has8BitLevels = has8BitLevels(b),
            .repairsOfB = repairsToTry(b, item, a),
            .orientations =
                a.view.items() == 1 && b.view.items() == 1 ? OrientationSearch::Any : OrientationSearch::MirrorOnly};
}

/// Picks the item of B to search on: if possible, one that differs from A and is not constant.
Index representativeItem(const Comparison& comparison) {
    const Statistics& statistics = comparison.b->statistics;
    std::vector<Index> items = comparison.before ? comparison.before->itemsOutside : std::vector<Index>{};
    if (items.empty())
        items = countingUp(statistics.itemsKept());
    const auto found = std::ranges::find_if(items, [&](Index item) {
        return item < statistics.itemsKept() && !std::ranges::all_of(statistics.item(item), &Moments::isConstant);
    });
    return found == items.end() ? items.front() : *found;
}

/// No cause can add channels, except by repeating a single one.
bool canHaveChain(const ImageView& a, const ImageView& b) {
    return a.channels() == 1 || a.channels() >= b.channels();
}

} // namespace

Comparer::Comparer(Comparison& comparison, const Control& control)
    : m_out(comparison), m_a(*comparison.a), m_b(*comparison.b), m_tolerance(comparison.tolerance), m_control(control) {
}

bool Comparer::measureDirectly() {
    if (m_a.tensor.size() == 0 || m_b.tensor.size() == 0) {
        m_out.related = m_a.tensor.shape == m_b.tensor.shape;
        if (m_out.related)
            m_out.verdict =
                m_a.tensor.dtype() == m_b.tensor.dtype() ? CompareVerdict::Identical : CompareVerdict::Close;
        return true;
    }
    if (m_a.tensor.shape != m_b.tensor.shape)
        return false;
    // Both tensors are read with B's axes, whatever A's own layout is, so that they pair up element for element.
    const ImageView a = viewOf(m_a.tensor, m_b.axes());
    const AlignedItem pairs = [&](Index item) { return Aligned::asTheyAre(a.item(item), m_b.view.item(item)); };
    Metrics before = measure(a.items(), pairs, m_tolerance, m_control.stage(0, 0.4));
    before.peak = peakOf(m_a);
    before.levels = storedScaling(m_a);
    addSsim(before, a.items(), pairs);
    m_out.before = before;
    // The search for causes works in doubles, which cannot tell apart 64-bit integers that are this close.
    const Moments& values = m_a.statistics.all;
    const double spacing = std::max(values.max, -values.min) * std::numeric_limits<double>::epsilon();
    const bool isBelowDoubles = !isFloat(m_a.tensor.dtype()) && spacing >= 1 && before.all.largest() <= spacing;
    if (!before.withinTolerance() && !isBelowDoubles)
        return false;
    m_out.after = before;
    if (!before.withinTolerance()) {
        m_out.residual = Residual::Other;
        return true;
    }
    const bool same = before.all.largest() == 0 && m_a.tensor.ownDType() == m_b.tensor.ownDType();
    m_out.verdict = same ? CompareVerdict::Identical : CompareVerdict::Close;
    return true;
}

bool Comparer::searchQuickly() {
    m_out.item = representativeItem(m_out);
    if (!canHaveChain(m_a.view, m_b.view))
        return false;
    const ImageView sameIndex = m_a.view.item(std::min(m_out.item, m_a.view.items() - 1));
    const auto trial = searchFor(m_a, m_b, m_out.item, m_tolerance).quickSearch(sameIndex, m_b.view.item(m_out.item));
    if (trial)
        verify(*trial);
    return trial.has_value();
}

void Comparer::searchFully() {
    // If too little of the image is left to fit a chain, a smaller share of differing values is a local change.
    constexpr double kMostDiffering = 0.5;
    m_out.item = representativeItem(m_out);
    std::optional<Trial> trial;
    if (canHaveChain(m_a.view, m_b.view))
        trial = findAmongItems(searchFor(m_a, m_b, m_out.item, m_tolerance));
    if (!trial && m_out.before && m_out.before->all.shareOutside() < kMostDiffering && m_a.view.sameItemSize(m_b.view))
        trial = Trial{{}, Residual::Local, m_tolerance};
    m_out.related = trial.has_value();
    if (trial)
        verify(*trial);
    else
        giveUp();
}

void Comparer::giveUp() {
    m_out.related = false;
    m_out.after = m_out.before;
    m_out.residual = Residual::Other;
}

std::optional<Trial> Comparer::findAmongItems(const ChainSearch& search) {
    // The full search takes up to a tenth of a second, so it runs only on the most similar items.
    constexpr std::size_t kMostSimilarItems = 3;
    constexpr double kLeastCorrelation = 0.85;
    // The batch may hold any crop of a source image, which thumbnails cannot match, so more items are searched.
    constexpr std::size_t kMostSearchedForSource = 16;
    const ImageView& a = m_a.view;
    const ImageView b = m_b.view.item(m_out.item);
    const Index sameIndex = std::min(m_out.item, a.items() - 1);
    std::vector<ItemSimilarity> similarItems =
        a.items() > 1 ? rankBySimilarity(a, b, m_control) : std::vector<ItemSimilarity>{};
    similarItems.resize(std::min(similarItems.size(), kMostSimilarItems));
    // An exact match with any item beats an approximate match with the item at the same index.
    for (const ItemSimilarity& similar : similarItems)
        if (auto trial = search.quickSearch(a.item(similar.item), b); trial && trial->residual == Residual::None)
            return trial;
    if (auto trial = search.fullSearch(a.item(sameIndex), b, m_control))
        return trial;
    if (!similarItems.empty() && similarItems[0].item != sameIndex && similarItems[0].correlation > kLeastCorrelation)
        if (auto trial = search.fullSearch(a.item(similarItems[0].item), b, m_control);
            trial && trial->residual <= Residual::Resampling)
            return trial;
    if (a.items() > 1 || m_b.view.items() == 1)
        return std::nullopt;
    // A is a single image, so look for it among the other items of B.
    std::vector<ItemSimilarity> itemsOfB = rankBySimilarity(m_b.view, a, m_control);
    itemsOfB.resize(std::min(itemsOfB.size(), m_a.tensor.imageFile ? kMostSearchedForSource : 1));
    for (const ItemSimilarity& candidate : itemsOfB) {
        if (candidate.item == m_out.item)
            continue;
        if (auto trial = search.fullSearch(a, m_b.view.item(candidate.item), m_control)) {
            m_out.item = candidate.item;
            return trial;
        }
    }
    return std::nullopt;
}

Index Comparer::pairedItems() const {
    return m_b.view.items() <= m_a.view.items() ? m_b.view.items() : 1;
}

AlignedItem Comparer::pairsOf(const Chain& chain) const {
    return [this, &chain, aligner = Aligner(chain, m_a.view.channels())](Index number) {
        const Index item = pairedItems() == m_b.view.items() ? number : m_out.item;
        return aligner(m_a.view.item(std::min(chain.partnerOf(item), m_a.view.items() - 1)), m_b.view.item(item))
            .value();
    };
}

Residual Comparer::apply(const Trial& trial, Metrics& metrics) const {
    const AlignedItem pairs = pairsOf(trial.chain);
    metrics = measure(pairedItems(), pairs, trial.tolerance, m_control.stage(0.5, 1));
    const Level level{peakOf(m_b) / kWhite, has8BitLevels(m_b)};
    if (metrics.withinTolerance())
        return Residual::None;
    if (metrics.all.unmatched > 0)
        return Residual::Local;
    if (trial.residual > Residual::Resampling || (pairedItems() == 1 && trial.residual != Residual::None))
        return trial.residual;
    // Resampling must be confirmed on every item, whereas one item is enough to classify any other residual.
    const bool resampled = trial.residual != Residual::None;
    std::vector<Residual> residuals(resampled ? metrics.itemsOutside.size() : 1);
    parallelFor(std::ssize(residuals), m_control.silent(), [&](Index number) {
        residuals[number] = classifyResidual(pairs(metrics.itemsOutside[number]), level, sizesUnder(trial.chain));
    });
    const Residual worst = std::ranges::max(residuals);
    const bool isWorseThanTrial = worst > trial.residual && worst <= Residual::Resampling;
    return isWorseThanTrial && !trial.chain.causes.contains(CauseId::Resize) ? Residual::Local : worst;
}

void Comparer::tryShuffled(Trial& trial, Metrics& after) {
    constexpr double kMostErrorLeft = 0.5; // Matching unrelated items by chance removes far less of the error.
    Trial shuffled = trial;
    shuffled.chain.itemOfA = matchItems(trial.chain, m_a.view, m_b.view, m_control);
    shuffled.chain.causes.insert(CauseId::BatchOrder);
    if (shuffled.chain.itemOfA == countingUp(std::ssize(shuffled.chain.itemOfA)))
        return;
    Metrics reordered;
    const Residual left = apply(shuffled, reordered);
    if (reordered.all.rms() < after.all.rms() * kMostErrorLeft) {
        trial = shuffled;
        after = reordered;
        m_out.residual = left;
    }
}

void Comparer::verify(Trial trial) {
    const auto axesOf = [](const Inspection& side) { return std::pair(side.layout(), side.tensor.rank()); };
    if (axesOf(m_a) != axesOf(m_b))
        trial.chain.causes.insert(CauseId::Layout);
    Metrics after;
    m_out.residual = apply(trial, after);
    if (m_out.residual > Residual::Resampling && m_a.view.items() > 1 && m_a.view.items() <= kMostShuffledItems)
        tryShuffled(trial, after);
    // Causes that leave most of the error do not explain the difference, unless the rest is one local change.
    constexpr double kMostLeft = 0.7;
    const double mostLeft = pairedItems() == 1 && m_out.residual == Residual::Local ? 1 : kMostLeft;
    const bool worse =
        m_out.before && m_out.residual > Residual::Resampling && after.all.rms() > mostLeft * m_out.before->all.rms();
    m_out.chain = worse ? Chain{} : trial.chain;
    if (m_out.before && m_out.chain.causes.empty()) {
        m_out.after = m_out.before;
        // The error would be tolerated after a fitted scaling, but no scaling was found.
        if (m_out.residual == Residual::None)
            m_out.residual = Residual::Noise;
        return;
    }
    after.levels = storedScaling(m_b);
    after.peak = after.levels ? peakOf(m_b) : peakOf(m_a) * std::abs(valueMapOf(trial.chain, 1).affine[0].gain);
    addSsim(after, pairedItems(), pairsOf(m_out.chain));
    if (after.worst && pairedItems() < m_b.view.items())
        after.worst->item = m_out.item;
    m_out.after = after;
    const bool whole = m_a.view.items() == m_b.view.items();
    if (whole && m_out.chain.causes.empty()) // The items agree, and only the leading axes differ.
        m_out.chain.causes.insert(CauseId::Layout);
    m_out.verdict =
        whole && m_out.residual <= Residual::Resampling ? CompareVerdict::Explained : CompareVerdict::Different;
}

} // namespace ti
