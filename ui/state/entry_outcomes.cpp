#include "ui/state/entry_outcomes.hpp"

#include "core/base/error.hpp"
#include "core/inspector/inspector.hpp"

namespace ti::ui {
namespace {

/// A checkpoint can hold gigabytes in thousands of entries. This much takes about a second; the rest wait to be opened.
constexpr Index kMostBytesInspected = 256 << 20;
constexpr Index kMostEntriesInspected = 256;

std::map<const Entry*, Tone> tonesOfOthers(const SourcePtr& source, const Entry* open, const IgnoredIds& ignored,
                                           const Control& control) {
    std::vector<const Entry*> entries;
    Index bytesLeft = kMostBytesInspected;
    for (const Entry& entry : source->entries()) {
        // An image with no objects has empty targets.
        if (&entry == open || !entry.problem.empty() || elementCount(entry.shape) == 0 ||
            std::ssize(entries) == kMostEntriesInspected)
            continue;
        if (const Index bytes = byteCount(entry.dtype, entry.shape); bytes <= bytesLeft) {
            bytesLeft -= bytes;
            entries.push_back(&entry);
        }
    }
    std::map<const Entry*, Tone> tones;
    const Inspector inspector(control.silent());
    for (const Entry* entry : entries) {
        control.checkpoint(std::ssize(tones), std::ssize(entries));
        try {
            tones[entry] =
                toneOf(inspector.inspect(inspector.load(source, *entry), {.ignored = ignored}).inspection->outcome());
        } catch (const InputError&) {
            tones[entry] = Tone::Unchecked;
        }
    }
    return tones;
}

} // namespace

void EntryOutcomes::take(const InspectedSample& inspected) {
    const IgnoredIds& ignored = inspected.complete ? inspected.inspection->ignoredIds : m_ignored;
    if (m_source != inspected.sample->sharedSource() || m_ignored != ignored) {
        m_source = inspected.sample->sharedSource();
        m_ignored = ignored;
        m_job.stop();
        m_started = false;
        m_opened.clear();
        m_inspected.clear();
    }
    if (!inspected.complete)
        return;
    const Entry* open = &inspected.sample->main();
    m_failingRules.clear();
    for (const Finding& broken : inspected.inspection->findings)
        if (broken.isMismatch() && broken.isRaised())
            m_failingRules.insert(broken.source == EvidenceSource::Contract ? broken.mismatch.value().entry
                                                                            : open->name);
    takeFindings(*inspected.inspection, open);
    if (std::exchange(m_started, true) || m_source->entries().size() == 1)
        return;
    m_job.start(
        tr("Checking the other entries"),
        [source = m_source, open, ignored = m_ignored](const Control& control) {
            return tonesOfOthers(source, open, ignored, control);
        },
        [this](const Tones& tones) {
            m_inspected.insert(tones.begin(), tones.end());
            emit changed();
        });
}

void EntryOutcomes::takeFindings(const Inspection& inspection, const Entry* open) {
    m_opened.clear();
    for (const std::string& key : inspection.keys)
        m_opened[m_source->find(key)] = Tone::Good;
    for (const Finding& finding : inspection.findings) {
        if (finding.isMismatch())
            continue;
        const bool ofMembers = finding.tensor.empty() && inspection.keys.size() > 1;
        const std::vector<Index> members =
            ofMembers && finding.items.empty() ? countingUp(std::ssize(inspection.keys)) : finding.items;
        for (std::size_t at = 0; at < (ofMembers ? members.size() : 1) && finding.isRaised(); ++at)
            if (const Entry* entry =
                    m_source->find(ofMembers ? inspection.keys[members[at]] : inspection.keyOf(finding)))
                m_opened[entry] = std::max(m_opened[entry], toneOf(finding));
    }
    // What was chosen or expected for an entry goes with it, so its findings are what is left of it later.
    const std::set<std::string> shown(inspection.keys.begin(), inspection.keys.end());
    for (const auto& [entry, tone] : m_opened)
        m_inspected[entry] = entry == open || shown.contains(entry->name) ? tone : std::max(tone, m_inspected[entry]);
}

Tone EntryOutcomes::of(const Entry& entry) const {
    if (m_failingRules.contains(entry.name))
        return Tone::Fault;
    for (const Tones* tones : {&m_opened, &m_inspected})
        if (const auto found = tones->find(&entry); found != tones->end())
            return found->second;
    return entry.problem.empty() ? Tone::Neutral : Tone::Unchecked;
}

Tone EntryOutcomes::worst() const {
    Tone worst = Tone::Neutral;
    for (const Tones* tones : {&m_opened, &m_inspected})
        for (const auto& [entry, tone] : *tones)
            if (of(*entry) != Tone::Unchecked)
                worst = std::max(worst, of(*entry));
    return worst;
}

} // namespace ti::ui
