#include "core/diagnose/diagnosis.hpp"

#include "core/base/text.hpp"
#include "core/diagnose/item_examiner.hpp"
#include "core/stats/tiling.hpp"

#include <fmt/core.h>

#include <map>

namespace ti {
namespace {

/// Every item of a batch up to this size gets the thorough look, which takes about a millisecond.
constexpr Index kAllThorough = 64;
/// In a larger batch these do, and the rest get it only if they stand out or one of these is faulty.
constexpr Index kScouts = 12;
/// Items are examined this many at a time, so that their results never all exist at once.
constexpr Index kWave = 1024;

std::vector<Hypothesis> candidatesWith(const std::optional<Scaling>& stated) {
    if (!stated)
        return {};
    Recipe recipe = recipeWith(*stated);
    recipe.frequency = 100; // The user's word outweighs the list.
    if (recipe.isCustom())
        recipe.name = "stated";
    std::vector<Hypothesis> candidates{Hypothesis::healthy(recipe)};
    candidates.insert(candidates.end(), allHypotheses().begin(), allHypotheses().end());
    std::ranges::move(faultyForms(recipe), std::back_inserter(candidates));
    return candidates;
}

/// Gathers the items' results into one diagnosis.
class Collector {
public:
    Collector(const ImageView& view, const Statistics& statistics, const ItemExaminer& examiner)
        : m_view(view), m_statistics(statistics), m_examiner(examiner), m_blank(statistics.itemsKept()) {
        m_diagnosis.correctionOfItem.resize(statistics.itemsKept());
    }

    void add(Index item, ItemResult result) {
        m_blank[item] = result.blank;
        const auto moments = result.moments.empty() ? m_statistics.item(item) : result.moments;
        if (result.fit && !result.blank) {
            Votes& votes = m_votes.try_emplace(keyOf(*result.fit), Votes{*result.fit}).first->second;
            votes.items.push_back(item);
            if (result.fit->exact > votes.fit.exact || result.fit->confidence > votes.fit.confidence)
                votes.fit = *result.fit;
            if (!result.fit->hypothesis.isHealthy())
                result.findings.push_back(describeValueFault(*result.fit, moments, m_examiner.subject));
        } else if (!result.blank && pooled(moments).count > 0) {
            m_offGrid.push_back(item);
            m_offGridMoments.resize(moments.size());
            for (std::size_t c = 0; c < moments.size(); ++c)
                m_offGridMoments[c].merge(moments[c]);
            m_precision = result.precision;
            m_wholeNumbers = m_wholeNumbers && result.wholeNumbers;
        }
        if (result.blank && result.fit && m_statistics.itemsKept() == 1)
            m_diagnosis.recipe = result.fit;
        for (Finding& finding : result.findings)
            addFinding(std::move(finding), item);
        setCorrection(item, result.correction);
    }

    Diagnosis finish(const std::optional<Scaling>& stated) {
        m_diagnosis.structureless = isStructureless();
        const auto most =
            std::ranges::max_element(m_votes, {}, [](const auto& entry) { return entry.second.items.size(); });
        if (most != m_votes.end())
            m_diagnosis.recipe = most->second.fit;
        if (m_diagnosis.recipe && m_diagnosis.recipe->recipe().isCustom())
            adoptMeasuredRecipe(*m_diagnosis.recipe);
        judgeOffGridItems(stated);
        reportMixedRecipes();
        if (m_diagnosis.recipe) {
            // Blank and off-grid items are shown like the rest, or one bad item would set the scale for all.
            const Hypothesis& usual = m_diagnosis.recipe->hypothesis;
            for (Correction& correction : m_diagnosis.corrections)
                correction.values = correction.values.value_or(usual);
        }
        if (m_view.items() > 1 && m_examiner.subject.layout != Layout::None)
            if (auto duplicates = findDuplicates(m_view, m_statistics, m_blank))
                m_diagnosis.findings.push_back(std::move(*duplicates));
        return std::move(m_diagnosis);
    }

private:
    struct Votes {
        RecipeFit fit;
        std::vector<Index> items;
    };

    static std::string keyOf(const RecipeFit& fit) {
        return fmt::format("{} {}", static_cast<int>(fit.hypothesis.fault), fit.recipe().name);
    }

    [[nodiscard]] ImageView repairedItem(Index item) const {
        return repaired(m_view.item(item), m_diagnosis.correctionFor(item));
    }

    void addFinding(Finding finding, Index item) {
        auto& findings = m_diagnosis.findings;
        auto same = std::ranges::find_if(findings, [&](const Finding& known) {
            return known.id == finding.id && known.severity == finding.severity && known.fix.text == finding.fix.text;
        });
        if (same == findings.end())
            same = findings.insert(findings.end(), std::move(finding));
        same->items.push_back(item);
    }

    void setCorrection(Index item, const Correction& correction) {
        // Neighbouring items tend to share one, and a short look back keeps this linear when none do.
        constexpr Index kLookBack = 16;
        auto& known = m_diagnosis.corrections;
        const auto recent = known.end() - std::min(std::ssize(known), static_cast<std::ptrdiff_t>(kLookBack));
        auto same =
            std::find_if(recent, known.end(), [&](const Correction& other) { return other.sameAs(correction); });
        if (same == known.end())
            same = known.insert(known.end(), correction);
        m_diagnosis.correctionOfItem[item] = static_cast<std::uint32_t>(same - known.begin());
    }

    [[nodiscard]] bool isStructureless() const {
        // Noise measures 1 +- 0.05, and the busiest photos 0.75.
        constexpr double kNoise = 0.85;
        const auto first = std::ranges::find(m_blank, false);
        return first != m_blank.end() && m_view.pixels() > 1 &&
               roughnessOf(repairedItem(first - m_blank.begin())) > kNoise;
    }

    /// Each item's mean was only known within a range; those with the same step share the batch's narrower one.
    void adoptMeasuredRecipe(RecipeFit& fit) {
        const auto sameStep = [&](const Correction& correction) {
            return correction.values && correction.values->recipe.isCustom() && !correction.wraps() &&
                   std::abs(correction.values->stored.deviation[0] / fit.stored().deviation[0] - 1) < 1e-3;
        };
        const auto measured = std::ranges::count_if(m_diagnosis.corrections,
                                                    [](const Correction& one) { return one.values.has_value(); });
        if (std::ranges::count_if(m_diagnosis.corrections, sameStep) < measured) {
            fit.exact = false; // The items were scaled one by one.
            fit.confidence /= 2;
            return;
        }
        if (fit.hypothesis.isHealthy() && m_view.items() > 1 && m_diagnosis.findings.empty())
            settleMean(fit, m_statistics.channels);
        for (Correction& correction : m_diagnosis.corrections)
            if (sameStep(correction))
                correction.values = fit.hypothesis;
        if (m_view.items() > kAllThorough) // The quick look does not measure grids.
            m_offGrid.clear();
    }

    void blame(const RecipeFit& fit, std::span<const Moments> moments, std::span<const Index> items) {
        const Finding finding = describeValueFault(fit, moments, m_examiner.subject);
        for (const Index item : items) {
            addFinding(finding, item);
            Correction correction = m_diagnosis.correctionFor(item);
            correction.values = fit.hypothesis;
            setCorrection(item, correction);
        }
    }

    [[nodiscard]] std::optional<RecipeFit> faultOf(std::span<const Moments> moments,
                                                   std::span<const Index> items) const {
        if (m_wholeNumbers || m_examiner.fromPictureFile || m_examiner.subject.layout == Layout::None)
            return std::nullopt;
        std::optional<RecipeFit> fit = fitFaultyBounds(moments, m_precision, m_examiner.candidates);
        // One channel could be depth, sound or a probability, at any scale.
        if (!fit || (!fit->certain && m_view.channels() == 1))
            return std::nullopt;
        const auto few = items.first(std::min<std::size_t>(items.size(), 3));
        return std::ranges::any_of(few, [&](Index item) { return looksLikePhoto(repairedItem(item)); }) ? fit
                                                                                                        : std::nullopt;
    }

    void judgeOffGridItems(const std::optional<Scaling>& stated) {
        if (m_offGrid.empty() || !isFloat(m_view.encoding.dtype))
            return;
        std::optional<RecipeFit> fit = faultOf(m_offGridMoments, m_offGrid);
        if (fit) {
            blame(*fit, m_offGridMoments, m_offGrid);
        } else if (m_offGrid.size() > 1) {
            std::vector<Moments> healthy(m_offGridMoments.size());
            for (const Index& item : m_offGrid) {
                const auto moments = m_statistics.item(item);
                const auto own = mayBeFaulty(moments) ? faultOf(moments, {&item, 1}) : std::nullopt;
                if (own && own->certain)
                    blame(*own, moments, {&item, 1});
                for (std::size_t c = 0; c < healthy.size() && !(own && own->certain); ++c)
                    healthy[c].merge(moments[c]);
            }
            m_offGridMoments = healthy;
        }
        if (!fit && !m_diagnosis.structureless) {
            // With stated constants, only those are in question.
            const auto candidates = stated ? m_examiner.candidates.first(1) : m_examiner.candidates;
            fit = fitBounds(m_offGridMoments, std::ssize(m_offGrid), m_precision, candidates);
        }
        std::optional<RecipeFit>& recipe = m_diagnosis.recipe;
        if (recipe)
            recipe->exact = false;
        if (fit && (!recipe || (recipe->recipe().isCustom() && 2 * std::ssize(m_offGrid) > m_view.items())))
            recipe = fit;
    }

    /// Every value fault changes the scale at least threefold, so an item of the batch's usual size is spared the
    /// search.
    [[nodiscard]] bool mayBeFaulty(std::span<const Moments> moments) const {
        const Moments item = pooled(moments);
        const double usual = pooled(m_statistics.item(m_offGrid[m_offGrid.size() / 2])).deviation();
        return m_offGrid.size() <= kAllThorough || item.deviation() > 2.5 * usual || item.deviation() < usual / 2.5;
    }

    void reportMixedRecipes() {
        if (!m_diagnosis.recipe || !m_diagnosis.recipe->hypothesis.isHealthy())
            return;
        const Recipe& usual = m_diagnosis.recipe->recipe();
        for (const auto& [key, votes] : m_votes) {
            const Recipe& other = votes.fit.recipe();
            if (!votes.fit.hypothesis.isHealthy() || other.name == usual.name || other.isCustom() || usual.isCustom())
                continue;
            Finding finding{
                "mixed-recipes", Severity::Risk, "the items were not all scaled alike",
                fmt::format("the values are on the {} recipe's grid, and most others on {}'s.", other.name, usual.name),
                Action::advice("Send every item through the same transform.",
                               "Look for a branch that skips a step for some pictures.")};
            finding.items = votes.items;
            m_diagnosis.findings.push_back(std::move(finding));
        }
    }

    const ImageView& m_view;
    const Statistics& m_statistics;
    const ItemExaminer& m_examiner;
    Diagnosis m_diagnosis;
    std::vector<bool> m_blank;
    std::map<std::string, Votes> m_votes;
    std::vector<Index> m_offGrid;
    std::vector<Moments> m_offGridMoments;
    DType m_precision = DType::Float32;
    bool m_wholeNumbers = true;
};

/// Looks at a few items first, to learn the usual recipe and whether all need the thorough look.
bool scout(const ImageView& view, const Statistics& statistics, ItemExaminer& examiner, const Control& control) {
    const Index items = statistics.itemsKept();
    std::vector<ItemResult> results(items > 1 ? std::min(items, kScouts) : 0);
    parallelFor(std::ssize(results), control.silent(), [&](Index number) {
        const Index item = spread(number, std::ssize(results), items);
        results[number] = examiner.examine(view.item(item), statistics.item(item), true);
    });
    double bestSupport = 0;
    bool faulty = false;
    for (const ItemResult& result : results) {
        faulty = faulty || std::ranges::any_of(result.findings, &Finding::isFault);
        double support = 0;
        for (const ItemResult& other : results)
            if (result.fit && other.fit && !other.blank && other.fit->recipe().name == result.fit->recipe().name &&
                other.fit->hypothesis.fault == result.fit->hypothesis.fault)
                support += other.fit->confidence * result.fit->confidence;
        if (support > bestSupport) {
            bestSupport = support;
            examiner.usual = result.fit;
        }
    }
    return items <= kAllThorough || faulty;
}

Diagnosis examineItems(const ImageView& view, const Statistics& statistics, ItemExaminer examiner,
                       const std::optional<Scaling>& stated, const Control& control) {
    const bool thorough = scout(view, statistics, examiner, control);
    Collector collector(view, statistics, examiner);
    const Index items = statistics.itemsKept();
    for (Index first = 0; first < items; first += kWave) {
        std::vector<ItemResult> results(std::min(kWave, items - first));
        parallelFor(std::ssize(results), control.silent(), [&](Index number) {
            // One thorough look among the quick ones, so that a measured recipe gets its vote.
            const Index item = first + number;
            results[number] =
                examiner.examine(view.item(item), statistics.item(item), thorough || item == spread(0, kScouts, items));
        });
        for (Index number = 0; number < std::ssize(results); ++number)
            collector.add(first + number, std::move(results[number]));
        control.report(static_cast<double>(first + std::ssize(results)) / static_cast<double>(items));
    }
    return collector.finish(stated);
}

std::optional<Finding> findNonFinite(const Tensor& tensor, Layout layout, const Statistics& statistics) {
    const Moments& all = statistics.all;
    if (all.nonFinite() == 0)
        return std::nullopt;
    Finding finding{"non-finite", Severity::Fault,
                    all.inf == 0   ? "the tensor holds NaN"
                    : all.nan == 0 ? "the tensor holds Inf"
                                   : "the tensor holds NaN and Inf"};
    for (Index item = 0; item < statistics.itemsKept(); ++item)
        if (pooled(statistics.item(item)).nonFinite() > 0)
            finding.items.push_back(item);
    const Index start =
        (finding.items.empty() ? statistics.itemsKept() : finding.items[0]) * viewOf(tensor, layout).itemSize();
    const Shape index =
        findFirst(tensor, start, [](double value) { return !std::isfinite(value); }, {}).value_or(Shape(tensor.rank()));
    const Position position = positionOf(index, tensor.shape, layout);
    finding.region = Rect{position.column, position.row, 1, 1};
    finding.evidence = fmt::format("{} NaN and {} Inf among {} values, the first at {}.", all.nan, all.inf,
                                   tensor.size(), indexText(index));
    finding.fix = {"Find the step that makes them (a std of 0, a logarithm of 0, a float16 overflow); until then, "
                   "replace them with 0.",
                   Script().add(step::ZeroNonFinite{})};
    return finding;
}

/// The values mean nothing as they are, so only the swapped reading is diagnosed further.
Diagnosis diagnoseMisread(ImageView view, Finding finding, const Correction& correction, const ItemExaminer& examiner,
                          const Control& control) {
    Diagnosis diagnosis;
    if (correction.repair == Correction::Repair::SwapBytes) {
        view = repaired(view, correction);
        diagnosis.recipe =
            examineItems(view.item(0), scan(view.item(0), control.silent()), examiner, {}, control).recipe;
        diagnosis.corrections[0] = correction;
        if (diagnosis.recipe)
            diagnosis.corrections[0].values = diagnosis.recipe->hypothesis;
    }
    for (Index item = 0; item < std::min(view.items(), kWave * kWave); ++item)
        finding.items.push_back(item);
    diagnosis.findings.push_back(std::move(finding));
    return diagnosis;
}

/// Items after an unwritten tail are blank for the same reason.
void mergeBlanksIntoTail(std::vector<Finding>& findings, Index items) {
    const auto tail = std::ranges::find(findings, "partly-filled", &Finding::id);
    const auto blank = std::ranges::find(findings, "blank-item", &Finding::id);
    if (tail == findings.end() || blank == findings.end() || tail->items.back() + 1 != blank->items.front() ||
        blank->items.front() + std::ssize(blank->items) != items)
        return;
    tail->items.insert(tail->items.end(), blank->items.begin(), blank->items.end());
    findings.erase(blank);
}

} // namespace

Diagnosis diagnose(const Tensor& tensor, Layout layout, const Statistics& statistics,
                   const std::optional<Scaling>& stated, const Control& control) {
    if (tensor.size() == 0)
        return {};
    const ImageView view = viewOf(tensor, layout);
    const std::vector<Hypothesis> own = candidatesWith(stated);
    const ItemExaminer examiner{
        {tensor.shape, layout, tensor.dtype()}, stated ? own : allHypotheses(), tensor.picture.has_value()};

    Correction byteCorrection;
    const bool judgeBytes = !tensor.picture && layout != Layout::None;
    if (auto misread = judgeBytes ? findMisreadBytes(tensor, view, byteCorrection) : std::nullopt)
        return diagnoseMisread(view, std::move(*misread), byteCorrection, examiner, control);

    Diagnosis diagnosis;
    if (!tensor.picture || tensor.picture->palette.empty())
        diagnosis.labels = findLabelMap(view, statistics, control.silent());
    if (diagnosis.labels) {
        if (diagnosis.labels->finding)
            diagnosis.findings.push_back(*diagnosis.labels->finding);
        // Ids are no 8-bit levels to be wrapped or rescaled, but whole ones in 0..255 are still plain pixels.
        const std::optional<RecipeFit> fit =
            fitGrid(ValueSample::of(view.item(0), statistics.channels, kWave), allHypotheses());
        diagnosis.recipe = fit && fit->recipe().name == "pixels" ? fit : std::nullopt;
    } else {
        diagnosis = examineItems(view, statistics, examiner, stated, control);
        mergeBlanksIntoTail(diagnosis.findings, view.items());
    }
    if (auto dead = view.channels() > kMostColourChannels && !diagnosis.labels &&
                            view.pixels() * view.items() > kSmallestPicture
                        ? findDeadChannels(statistics.channels)
                        : std::nullopt)
        diagnosis.findings.push_back(std::move(*dead));
    if (auto nonFinite = findNonFinite(tensor, layout, statistics))
        diagnosis.findings.push_back(std::move(*nonFinite));
    for (Finding& finding : diagnosis.findings)
        if (finding.undone && isBatched(layout) && std::ssize(finding.items) < view.items() &&
            finding.id != "wrong-row-length")
            finding.fix.script.items = finding.items;
    return diagnosis;
}

} // namespace ti
