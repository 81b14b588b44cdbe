#include "ui/state/document_pair.hpp"

namespace ti::ui {

DocumentPair::DocumentPair(Document& a, Document& b, QObject* parent) : QObject(parent), m_a(&a), m_b(&b) {
    for (const Document* side : {m_a, m_b}) {
        connect(side, &Document::contentChanged, this, &DocumentPair::recompute);
        connect(side, &Document::foundUnchanged, this, [this] {
            if (m_outdated)
                recompute();
        });
    }
    connect(m_b, &Document::viewChanged, this, [this] {
        if (position() != m_drawnPosition)
            redraw();
    });
    recompute();
}

void DocumentPair::setUndone(CauseSet causes) {
    m_undone = std::move(causes);
    redraw();
}

void DocumentPair::setTolerance(Tolerance tolerance) {
    m_tolerance = tolerance;
    m_sourcesOfEntries = {};
    recompute();
}

void DocumentPair::recompute() {
    const Document::Content& a = m_a->content();
    const Document::Content& b = m_b->content();
    // While one side is still loading another entry, the two contents do not belong together.
    m_outdated = !a.complete || !b.complete || m_a->busy() || m_b->busy();
    if (m_outdated)
        return;
    for (const auto& [dump, other] : {std::pair{m_a, m_b}, std::pair{m_b, m_a}}) {
        const bool needsShape = dump->content().tensor->guessed && !dump->request().shapeHint;
        const bool otherHasShape = !other->content().tensor->guessed;
        if (needsShape && otherHasShape && !m_shapeHintGiven) {
            m_shapeHintGiven = true;
            dump->useShapeHint(*other->content().tensor);
            return;
        }
    }
    compareEntries();
    m_problem.clear();
    m_compareJob.start(
        tr("Comparing"),
        [a, b, tolerance = m_tolerance](const Control& control) { return Inspector(control).compare(a, b, tolerance); },
        [this, b](const Compared& compared) {
            const bool otherTensor = !result() || m_comparedEntry != b.entry->name;
            m_comparedEntry = b.entry->name;
            m_compared = compared;
            if (otherTensor)
                openOnDifference();
            redraw();
            emit resultChanged();
        });
}

DocumentPair::ItemAndChannel DocumentPair::position() const {
    const Inspection* b = m_b->inspection();
    if (b == nullptr || !b->stored)
        return {m_b->view().item, m_b->view().preview.channel.value_or(0)};
    const ImageView& stored = b->stored->view;
    return m_ownPosition.item < stored.items() && m_ownPosition.channel < stored.channels() ? m_ownPosition
                                                                                            : ItemAndChannel{};
}

void DocumentPair::goTo(ItemAndChannel position) {
    const Inspection& b = *m_b->inspection();
    if (b.stored) {
        m_ownPosition = position;
        return redraw();
    }
    m_b->changeView([&](ViewState& view) {
        view.item = position.item;
        if (showsPlanes(b))
            view.preview.channel = position.channel;
    });
}

/// Goes to the item in which the causes were found. If that item is within tolerance, it goes to the worst item.
void DocumentPair::openOnDifference() {
    const Comparison& comparison = *result();
    Position at{.item = comparison.item};
    if (const std::optional<Metrics>& before = comparison.before; before && before->worst && comparison.differs())
        at = {std::ranges::count(before->itemsOutside, at.item) > 0 ? at.item : before->worst->item,
              before->worst->channel};
    const bool isElsewhere = at.item != position().item || showsPlanes(*comparison.b);
    if (m_b->viewIsUntouched() && isElsewhere)
        goTo({at.item, at.channel});
}

void DocumentPair::compareEntries() {
    const auto sources = std::pair(m_a->content().source, m_b->content().source);
    if (std::exchange(m_sourcesOfEntries, sources) == sources)
        return;
    const auto work = [sources, tolerance = m_tolerance](const Control& control) {
        std::vector<EntryVerdict> verdicts;
        const auto take = [&](const EntryComparison& one) {
            const Tone tone = one.comparison ? toneOf(one.comparison->outcome()) : Tone::Fault;
            verdicts.push_back({one.name, one.nameInB, one.verdict(), tone, one.problem});
        };
        if (Inspector::comparesEntries(*sources.first, *sources.second))
            Inspector(control).compare(sources.first, sources.second, {.tolerance = tolerance}, take);
        return verdicts;
    };
    m_entriesJob.start(tr("Comparing entries"), work, [this](const std::vector<EntryVerdict>& verdicts) {
        m_entries = verdicts;
        emit resultChanged();
        openFirstDiffering();
    });
}

/// Opens the first entry that differs, because later differences usually follow from it. An entry that the user has
/// chosen is kept.
void DocumentPair::openFirstDiffering() {
    const auto first = std::ranges::find_if(m_entries, &EntryVerdict::canShowDifference);
    const bool isFirstResult = !std::exchange(m_openedOnEntry, true);
    const bool userChoseEntry = m_a->request().key || m_b->request().key;
    if (!isFirstResult || userChoseEntry || first == m_entries.end())
        return;
    for (const auto& [side, name] : {std::pair(m_a, first->name), {m_b, first->nameInB}})
        if (side->content().entry->name != name)
            side->selectEntry(name);
}

void DocumentPair::redraw() {
    m_drawnPosition = position();
    if (!result() || result()->a->tensor.size() == 0 || result()->b->tensor.size() == 0) {
        m_viewJob.stop();
        m_view.reset();
        emit viewChanged();
        return;
    }
    m_viewJob.start(
        {},
        [compared = m_compared, undone = m_undone, at = position()](const Control&) {
            return Inspector::read(compared.sources, [&] {
                return std::make_shared<const PairView>(pairViewOf(*compared.comparison, undone, at.item, at.channel));
            });
        },
        [this](const std::shared_ptr<const PairView>& view) {
            m_view = view;
            emit viewChanged();
        });
}

void DocumentPair::fail(const QString& cause) {
    m_problem = cause.isEmpty() ? tr("The comparison was cancelled. Press F5 to run it again.") : cause;
    m_compared = {};
    redraw();
    emit resultChanged();
}

void DocumentPair::failToCompareEntries(const QString& cause) {
    m_entries.clear();
    m_sourcesOfEntries = {};
    if (cause.isEmpty()) // After a cancel, the comparison of the current entry is still valid.
        emit resultChanged();
    else
        fail(cause);
}

} // namespace ti::ui
