#include "ui/pages/compare/entries_list.hpp"

#include "ui/jobs/qt_text.hpp"
#include "ui/widgets/text/label.hpp"
#include "ui/widgets/text/outcome_delegate.hpp"

#include <QScrollBar>

namespace ti::ui {

EntriesList::EntriesList(CompareModel& model) : m_model(model) {
    setAccessibleName(tr("The entries of both files"));
    useOutcomeDelegate(*this);
    setRootIsDecorated(false);
    for (const auto signal : {&QTreeWidget::clicked, &QTreeWidget::activated})
        connect(this, signal, this, [this](const QModelIndex& index) {
            const DocumentPair::EntryVerdict entry = m_model.documentPair()->entries()[index.row()];
            if (entry.problem.empty())
                m_model.showEntry(entry);
        });
    connect(&model, &CompareModel::resultChanged, this, [this] { refresh(); });
    refresh();
}

void EntriesList::refresh() {
    constexpr int kMostRowsInView = 6;
    const DocumentPair* documentPair = m_model.documentPair();
    const bool empty = documentPair == nullptr || documentPair->entries().empty();
    if (empty || parentWidget() != nullptr) // A widget that is shown before it has a parent becomes a window.
        setHidden(empty);
    if (documentPair == nullptr)
        return;
    const int scrolledTo = verticalScrollBar()->value();
    QTreeWidget::clear();
    QTreeWidgetItem* shown = nullptr;
    bool diverged = false;
    for (const DocumentPair::EntryVerdict& entry : documentPair->entries()) {
        QString verdict = qs(entry.problem.empty() ? nameOf(entry.verdict) : entry.problem);
        if (entry.differs() && !std::exchange(diverged, true))
            verdict = tr("first to diverge: %1").arg(verdict);
        const QString names =
            entry.name == entry.nameInB ? qs(entry.name) : tr("%1 and %2").arg(qs(entry.name), qs(entry.nameInB));
        auto* item = new QTreeWidgetItem(this, {names});
        item->setData(0, OutcomeDelegate::kToneRole, static_cast<int>(entry.tone));
        item->setData(0, OutcomeDelegate::kRightTextRole, verdict);
        item->setToolTip(0, plainToolTip(names + ": " + verdict));
        if (documentPair->b().content().entry != nullptr && entry.nameInB == documentPair->b().content().entry->name)
            shown = item;
    }
    setFixedHeight(std::min(topLevelItemCount(), kMostRowsInView) * kControlHeight);
    doItemsLayout();
    verticalScrollBar()->setValue(scrolledTo);
    setCurrentItem(shown);
}

} // namespace ti::ui
