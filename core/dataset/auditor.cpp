#include "core/dataset/audit.hpp"
#include "core/dataset/checks/class_checks.hpp"
#include "core/dataset/checks/copy_checks.hpp"
#include "core/dataset/checks/majority_checks.hpp"
#include "core/platform/parallel.hpp"

#include <chrono>
#include <utility>

namespace ti {
namespace {

/// This many items, spread over the dataset, give the majority and go through every detector.
constexpr Index kSampledItems = 100;
/// The facts of this many items are in memory at once.
constexpr Index kItemsPerRound = 512;

/// Pools the channels of the files that are most common: image files, or tensors with one number of channels.
class ChannelPool {
public:
    void add(const ItemFacts& facts) {
        const bool isImage = facts.storage.has_value();
        Pool& pool = m_pools[isImage ? 0 : facts.channels.size()];
        // A grey image among colour ones is loaded with three equal channels.
        pool.channels.resize(isImage ? 3 : facts.channels.size());
        for (std::size_t c = 0; c < pool.channels.size(); ++c)
            pool.channels[c].merge(facts.channels[c % facts.channels.size()]);
        pool.widest = std::max(pool.widest, facts.channels.size());
        ++pool.files;
    }

    [[nodiscard]] std::vector<Moments> channels() const {
        if (m_pools.empty())
            return {};
        Pool most = std::ranges::max_element(m_pools, {}, [](const auto& pool) { return pool.second.files; })->second;
        most.channels.resize(most.widest);
        return most.channels;
    }

private:
    struct Pool {
        Index files = 0;
        std::size_t widest = 0;
        std::vector<Moments> channels;
    };

    std::map<std::size_t, Pool> m_pools;
};

class Auditor {
public:
    Auditor(Dataset dataset, const AuditOptions& options)
        : m_log(std::exchange(dataset.defects, {})), m_dataset(std::make_shared<const Dataset>(std::move(dataset))),
          m_count(std::ssize(m_dataset->items)), m_options(options), m_copies(*m_dataset), m_sizes(m_count),
          m_masks(m_dataset->hasMasks ? m_count : 0) {
        m_audit.dataset = m_dataset;
        m_audit.ignoredIds = options.ignored;
        m_audit.hasContract = options.contract != nullptr;
        m_audit.classes = countClasses(m_audit, m_dataset->classNames);
        for (const DatasetItem& item : m_dataset->items)
            m_audit.objects += std::ssize(item.objects);
    }

    void examineItems(const Control& control) {
        const std::vector<Index> order = sampleFirst();
        for (Index first = 0; first < m_count;) {
            publishIfDue();
            const Index end = std::min(first == 0 ? kSampledItems : first + kItemsPerRound, m_count);
            const auto shareAt = [&](Index done) { return static_cast<double>(done) / static_cast<double>(m_count); };
            examineRound(std::span(order).subspan(first, end - first), control.stage(shareAt(first), shareAt(end)));
            first = end;
        }
    }

    void checkLabels(const Control& control) {
        if (m_dataset->hasMasks) {
            MaskClasses classes = MaskClasses::of(*m_dataset, std::move(m_masks), m_log);
            m_audit.maskClasses = std::move(classes.ofItem);
            m_audit.classes = countClasses(m_audit, classes.names);
        }
        checkSpellings(m_audit, m_log);
        checkClassesOfSplits(m_audit, m_log);
        const FrameOfItem frameOf = std::bind_front(&Auditor::frameOfBoxes, this);
        checkBoxes(*m_dataset, frameOf, m_log, control);
        m_audit.boxSample = sampleOfBoxes(*m_dataset, frameOf);
        publishIfDue();
    }

    void checkCopies(const Control& control) {
        reportCopies(m_audit, m_copies.find(control), std::bind_front(&Auditor::sizeOf, this), m_log);
    }

    [[nodiscard]] std::shared_ptr<const Audit> result(bool isComplete) const {
        Audit audit = m_audit;
        audit.isComplete = isComplete;
        audit.channels = m_pool.channels();
        audit.groups = m_log.groups();
        if (isComplete && audit.readable > 0)
            audit.coverage.pass(Check::Values);
        audit.resolveFindings();
        return std::make_shared<const Audit>(std::move(audit));
    }

private:
    [[nodiscard]] std::vector<Index> sampleFirst() const {
        const Index sampled = std::min(kSampledItems, m_count);
        std::vector<bool> isSampled(m_count);
        for (Index part = 0; part < sampled; ++part)
            isSampled[spread(part, sampled, m_count)] = true;
        std::vector<Index> order = countingUp(m_count);
        std::ranges::stable_partition(order, [&](Index item) { return isSampled[item]; });
        return order;
    }

    void examineRound(std::span<const Index> items, const Control& control) {
        const bool isSample = !m_usual;
        const bool runsDetectors = isSample || m_hasFaultInPixels;
        std::vector<ItemFacts> facts(items.size());
        parallelFor(std::ssize(items), control, [&](Index at) {
            const ItemRequest request{*m_dataset, m_options.contract.get(), runsDetectors, at, std::ssize(items)};
            facts[at] = examineItem(items[at], request, control.silent());
            m_copies.add(items[at], facts[at].checksum, facts[at].miniature);
        });
        if (!m_usual)
            m_audit.usual = m_usual.emplace(facts).text();
        for (std::size_t at = 0; at < items.size(); ++at) {
            m_audit.skippedByDetectors += facts[at].storage && !runsDetectors ? 1 : 0;
            take(items[at], facts[at]);
        }
    }

    void take(Index item, ItemFacts& facts) {
        m_log.merge(std::move(facts.defects));
        ++m_audit.examined;
        m_audit.readable += facts.isReadable ? 1 : 0;
        m_audit.tensors += facts.isReadable && !facts.storage ? 1 : 0;
        m_audit.withUncheckedRules += facts.hasUncheckedRules ? 1 : 0;
        // A bug in the code that wrote one image may be in any other, so from then on they all get the detectors.
        m_hasFaultInPixels = m_hasFaultInPixels || facts.hasFaultInPixels;
        if (facts.size != Sides{})
            m_sizes[item] = {static_cast<float>(facts.size.width), static_cast<float>(facts.size.height)};
        if (m_dataset->hasMasks)
            m_masks[item] = std::move(facts.mask);
        const bool isOutlier = m_usual.value().check(item, facts, m_log);
        const bool isFirstRole = m_dataset->roleOf(item) == m_dataset->roleOf(0);
        // A tensor with another recipe or a fault would skew the mean and std.
        if (isFirstRole && !facts.channels.empty() && (facts.storage || (!isOutlier && !facts.hasFinding)))
            m_pool.add(facts);
    }

    [[nodiscard]] std::optional<Sides> sizeOf(Index item) const {
        const auto [width, height] = m_sizes[item];
        return width > 0 ? std::optional(Sides{width, height}) : std::nullopt;
    }

    /// The stated size comes first, so that a resized image is one finding, and not one for each box too.
    [[nodiscard]] std::optional<Sides> frameOfBoxes(Index item) const {
        const DatasetItem& own = m_dataset->items[item];
        if (own.statedWidth > 0 && own.statedHeight > 0)
            return Sides{static_cast<double>(own.statedWidth), static_cast<double>(own.statedHeight)};
        return sizeOf(item);
    }

    /// A result copies every case, so it is made less often the longer that takes.
    void publishIfDue() {
        using namespace std::chrono_literals;
        constexpr int kWorkPerPublishing = 20;
        const auto start = std::chrono::steady_clock::now();
        if (!m_options.onPartial || start < m_nextPublishing)
            return;
        m_options.onPartial(result(false));
        m_nextPublishing = start + 500ms + kWorkPerPublishing * (std::chrono::steady_clock::now() - start);
    }

    DefectLog m_log;
    std::shared_ptr<const Dataset> m_dataset;
    Index m_count;
    const AuditOptions& m_options;
    CopyFinder m_copies;
    std::vector<std::array<float, 2>> m_sizes; ///< Width and height, which are 0 if they are not known.
    std::vector<std::optional<MaskFacts>> m_masks;
    Audit m_audit;
    ChannelPool m_pool;
    std::optional<UsualItem> m_usual;
    bool m_hasFaultInPixels = false;
    std::chrono::steady_clock::time_point m_nextPublishing;
};

} // namespace

std::shared_ptr<const Audit> auditDataset(const Path& path, const AuditOptions& options, const Control& control) {
    constexpr double kLabelsRead = 0.05;
    constexpr double kImagesRead = 0.9;
    Auditor auditor(readDataset(path, control.stage(0, kLabelsRead)), options);
    auditor.examineItems(control.stage(kLabelsRead, kImagesRead));
    auditor.checkLabels(control.silent());
    auditor.checkCopies(control.stage(kImagesRead, 1));
    return auditor.result(true);
}

} // namespace ti
