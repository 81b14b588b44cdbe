#include "core/diagnose/engine/item_examiner.hpp"

namespace ti {
namespace {

/// How many pixels are sampled. Measuring a grid needs most of a photo's levels, and confirming one needs only a few.
constexpr Index kThoroughPixels = 2048;
constexpr Index kQuickPixels = 32;

bool endsInSpareChannel(const InterpretedTensor& tensor) {
    const std::optional<ImageFileInfo>& image = tensor.tensor.imageFile;
    return image && tensor.layout() == Layout::HWC && (image->cmyk || (image->hasAlpha && tensor.tensor.shape[2] == 2));
}

std::vector<Hypothesis> candidatesWith(const Scaling& stated) {
    // A stated recipe takes priority over the listed ones, whose frequencies are at most 1.
    constexpr double kStatedFrequency = 100;
    Recipe recipe = recipeWith(stated);
    recipe.frequency = kStatedFrequency;
    if (recipe.isCustom())
        recipe.name = "stated";
    std::vector<Hypothesis> candidates{Hypothesis::healthy(recipe)};
    candidates.insert(candidates.end(), allHypotheses().begin(), allHypotheses().end());
    std::ranges::move(faultyForms(recipe), std::back_inserter(candidates));
    return candidates;
}

} // namespace

ItemExaminer::ItemExaminer(const InterpretedTensor& tensor, const std::optional<CheckScope>& checkScope)
    : m_kind(tensor.meaning.kind.value), m_fromImageFile(tensor.tensor.imageFile.has_value()),
      m_hasSpareChannel(endsInSpareChannel(tensor)), m_checkScope(checkScope) {
    for (const Tensor& holder : tensor.holders())
        m_forms.push_back({holder.shape, tensor.axes(), holder.dtype()});
    if (tensor.choices.recipe)
        m_withStated = candidatesWith(*tensor.choices.recipe);
    for (const auto& [id, checks] : kDetectors) {
        const std::optional<ItemDetector>& detector = checks->item;
        const Harm harm = kindOf(id).harm;
        const bool isInScope = !checkScope || (bearsOnContracts(id) && (checkScope->structure || harm != Harm::Rows));
        if (detector && detector->appliesTo.contains(m_kind) && isInScope)
            m_detectors.emplace_back(*detector, harm);
    }
}

std::span<const Hypothesis> ItemExaminer::candidates() const {
    return m_withStated.empty() ? allHypotheses() : m_withStated;
}

ItemCase ItemExaminer::examine(Index number, const ImageView& stored, std::span<const Moments> moments,
                               bool thorough) const {
    ItemCase item{.form = &m_forms[m_forms.size() > 1 ? number : 0],
                  .thorough = thorough,
                  .hasSpareChannel = m_hasSpareChannel,
                  .view = stored,
                  .moments = {moments.begin(), moments.end()}};
    if (pooled(moments).count == 0)
        return item;
    const bool confirmed = tryStatedGrid(item);
    const bool offEveryGrid = !confirmed && thorough && tryRulingOutGrids(item);
    if (!confirmed && !offEveryGrid) {
        item.sample = ValueSample::of(stored, moments, thorough ? kThoroughPixels : kQuickPixels);
        item.fit = fitOf(item, thorough);
    }
    item.blank = std::ranges::all_of(moments, &Moments::isConstant) && stored.pixels() >= kSmallestBlank;
    if (kTables.contains(m_kind))
        return item;
    if (!thorough && !confirmed && !item.blank && standsOut(item))
        return examine(number, stored, moments, true);

    // Scrambled axes also matter where they take values off the stated grid, or hide the colours.
    const bool mayBeScrambled = !confirmed || m_checkScope->structure || m_checkScope->order != ChannelOrder::Unknown;
    if (!run(ItemScope::Statistics, item, mayBeScrambled))
        return item;
    if (!m_fromImageFile && !run(ItemScope::Memory, item, mayBeScrambled))
        return item;
    if (item.restoration.repair)
        makeRepair(item);
    if (item.fit)
        item.restoration.values = item.fit->hypothesis;
    item.border = findBorder(item.view);
    run(ItemScope::Image, item, mayBeScrambled);
    return item;
}

std::optional<RecipeFit> ItemExaminer::fitOf(const ItemCase& item, bool thorough) const {
    if (!kScaledValues.contains(m_kind))
        return std::nullopt;
    const bool usualIsListed = m_usual && m_usual->exact && !m_usual->recipe().isCustom();
    // A measured recipe's mean is only known roughly, so a thorough examination measures it for each item.
    const bool usualWillDo = usualIsListed || (m_usual && m_usual->exact && !thorough);
    if (usualWillDo && sitsOnGrid(item.sample, m_usual->stored()))
        return m_usual;
    if (!thorough && m_usual && !usualIsListed)
        return std::nullopt;
    std::optional<RecipeFit> found = fitGrid(item.sample, candidates());
    if (found && m_fromImageFile && !found->hypothesis.isHealthy())
        return std::nullopt;
    if (!thorough || (found && found->exact))
        return found;
    std::optional<RecipeFit> measured = measureGrid(item.sample, item.moments);
    // A scalar mean leaves two channels on a listed grid. Otherwise, a listed recipe that most values follow stands.
    if (!measured || (found && measured->hypothesis.fault != ValueFault::ScalarMean))
        return found;
    // The size of a step shows a fault only in a photo, since a quantized model's output may have any step.
    const bool canBeFaulty = kPhotographs.contains(m_kind) && !m_fromImageFile;
    return canBeFaulty || measured->hypothesis.isHealthy() ? measured : found;
}

bool ItemExaminer::tryStatedGrid(ItemCase& item) const {
    // Values with less precision than float32 fit many grids within their rounding error.
    const bool fine = infoOf(item.view.encoding.dtype).significandBits >= infoOf(DType::Float32).significandBits ||
                      !isFloat(item.view.encoding.dtype);
    if (!m_checkScope || m_withStated.empty() || !fine || !kPhotographs.contains(m_kind))
        return false;
    item.sample = ValueSample::of(item.view, item.moments, 2 * kQuickPixels);
    item.fit = fitGrid(item.sample, candidates().first(1));
    return item.fit && item.fit->exact && item.sample.distinct() >= 2 * kFewValues &&
           item.sample.precision == DType::Float32;
}

bool ItemExaminer::tryRulingOutGrids(ItemCase& item) const {
    // A grid has 256 levels, so on a grid at most half of this many pixels can be distinct.
    constexpr Index kPixels = 512;
    if (!m_checkScope || !kPhotographs.contains(m_kind))
        return false;
    item.sample = ValueSample::of(item.view, item.moments, kPixels);
    const auto mostlyDiffer = [](const auto& values) { return 4 * std::ssize(values) > 3 * kPixels; };
    if (!std::ranges::all_of(item.sample.channels, mostlyDiffer))
        return false;
    item.fit.reset();
    return true;
}

bool ItemExaminer::standsOut(const ItemCase& item) const {
    if (item.fit)
        return !m_usual || item.fit->stored() != m_usual->stored();
    return m_usual && m_usual->exact;
}

void ItemExaminer::makeRepair(ItemCase& item) const {
    item.view = item.restoration.repaired(item.view);
    item.moments = scan(item.view).channels;
    item.sample = ValueSample::of(item.view, item.moments, kThoroughPixels);
    if (!item.fit) // A recipe that was applied before the scramble is only visible now.
        item.fit = fitOf(item, true);
}

bool ItemExaminer::run(ItemScope scope, ItemCase& item, bool mayBeScrambled) const {
    for (const auto& [detector, harm] : m_detectors) {
        if (detector.scope != scope || (!mayBeScrambled && harm == Harm::Axes))
            continue;
        detector.run(item);
        if (item.hasFindingThatHides(Hides::RestOfItem))
            return false;
    }
    return true;
}

} // namespace ti
