#include "ui/shell/files_pane.hpp"

#include "core/base/number_text.hpp"
#include "core/report/model_text.hpp"
#include "ui/jobs/qt_text.hpp"
#include "ui/scenes/value_text.hpp"
#include "ui/widgets/controls/input.hpp"
#include "ui/widgets/layout/boxes.hpp"
#include "ui/widgets/text/label.hpp"
#include "ui/widgets/text/outcome_delegate.hpp"

namespace ti::ui {
namespace {

constexpr int kKeyRole = OutcomeDelegate::kFirstFreeRole;

void describe(QTreeWidgetItem& item, const Entry& entry) {
    const QString sizes = sizesText(entry.shape);
    item.setData(0, OutcomeDelegate::kSubtitlesRole,
                 entry.problem.empty() ? QStringList{qs(shortNameOf(entry.dtype)) + " " + sizes, sizes}
                                       : QStringList{QObject::tr("not readable")});
}

void mark(QTreeWidgetItem& item, Tone tone) {
    item.setData(0, OutcomeDelegate::kToneRole, static_cast<int>(tone));
    item.setData(0, Qt::AccessibleDescriptionRole, wordFor(tone));
}

/// Hides the rows that do not match, and returns whether the item or any of its descendants does.
bool filter(QTreeWidgetItem* item, const QString& text) {
    bool matches = (item->data(0, kKeyRole).toString() + item->text(0)).contains(text, Qt::CaseInsensitive);
    const QString below = matches ? QString() : text;
    for (int at = 0; at < item->childCount(); ++at)
        matches = filter(item->child(at), below) || matches;
    if (item->isHidden() == matches)
        item->setHidden(!matches);
    return matches;
}

} // namespace

FilesPane::FilesPane(Workspace& workspace) : m_workspace(workspace) {
    useOutcomeDelegate(*m_tree);
    keepArrowKeys(m_tree);
    m_tree->setAccessibleName(tr("Files and entries"));
    m_tree->setRootIsDecorated(false);
    m_tree->setIndentation(kUnit * 3 / 2);
    m_search->setPlaceholderText(tr("Find file or entry"));
    m_search->setAccessibleName(m_search->placeholderText());
    m_search->setFocusPolicy(Qt::ClickFocus);
    setLayout(column({named("search", m_search), named("files", m_tree)}));
    layout()->setContentsMargins(kUnit, kUnit, kUnit, kUnit);
    setMinimumWidth(17 * kUnit);
    for (const auto signal : {&QTreeWidget::itemClicked, &QTreeWidget::itemActivated})
        connect(m_tree, signal, this, [this](QTreeWidgetItem* item) { choose(item); });
    connect(m_search, &QLineEdit::textChanged, this, [this](const QString& text) {
        for (const auto& [document, line] : m_lines)
            filter(line.item, text);
        m_tree->expandAll();
    });
    connect(m_search, &QLineEdit::returnPressed, this, [this] {
        QTreeWidgetItem* first =
            *QTreeWidgetItemIterator(m_tree, QTreeWidgetItemIterator::NotHidden | QTreeWidgetItemIterator::NoChildren);
        m_tree->setFocus();
        if (first != nullptr)
            choose(first);
    });

    // Opening many files changes the list many times in a row, so the refresh is queued and runs once.
    connect(&workspace.documents, &DocumentList::changed, this, [this] {
        if (!std::exchange(m_outdated, true))
            QMetaObject::invokeMethod(
                this, [this] { refresh(); }, Qt::QueuedConnection);
    });
    connect(&workspace.traces, &OpenTraces::changed, this, [this] { refresh(); });
    connect(&workspace.model, &ModelInUse::replaced, this, [this] { refresh(); });
    connect(&workspace.modelPair, &ModelPair::changed, this, [this] { refresh(); });
    connect(&workspace.navigation, &Navigation::changed, this, [this] { refresh(); });
    refresh();
}

void FilesPane::startSearch() {
    m_search->setFocus();
    m_search->selectAll();
}

void FilesPane::choose(QTreeWidgetItem* item) {
    if (item == m_modelLine)
        return m_workspace.navigation.showPage(PageId::Model);
    if (item == m_modelPairLine)
        return m_workspace.navigation.showPage(PageId::Layers);
    if (const auto line = std::ranges::find(m_traceLines, item); line != m_traceLines.end())
        return m_workspace.navigation.select(*m_workspace.traces.all()[line - m_traceLines.begin()]);
    const QVariant key = item->data(0, kKeyRole);
    if (!key.isValid() && item->parent() != nullptr) {
        item->setExpanded(!item->isExpanded());
        return;
    }
    while (item->parent() != nullptr)
        item = item->parent();
    Document* document = m_workspace.documents.all()[m_tree->indexOfTopLevelItem(item)];
    m_workspace.navigation.select(document);
    if (key.isValid())
        document->selectEntry(key.toString().toStdString());
}

/// Dotted names, such as "layer1.conv.weight", become branches of the tree.
void FilesPane::listEntries(Line& line, const Source& source) {
    // A checkpoint has hundreds of entries, so its branches start collapsed.
    constexpr std::size_t kMostUnfolded = 40;
    qDeleteAll(line.item->takeChildren());
    line.entries.clear();
    line.item->setData(0, OutcomeDelegate::kSubtitlesRole, {});
    if (source.entries().size() == 1)
        return describe(*line.item, source.entries().front());
    std::map<QString, QTreeWidgetItem*> branches;
    for (const Entry& entry : source.entries()) {
        const QString name = qs(entry.name);
        QTreeWidgetItem* parent = line.item;
        qsizetype start = 0;
        for (qsizetype end = name.indexOf('.'); end >= 0; start = end + 1, end = name.indexOf('.', start)) {
            QTreeWidgetItem*& branch = branches[name.left(end)];
            if (branch == nullptr)
                branch = new QTreeWidgetItem(parent, {name.mid(start, end - start)});
            parent = branch;
        }
        QTreeWidgetItem* leaf = line.entries[&entry] = new QTreeWidgetItem(parent, {name.mid(start)});
        leaf->setData(0, kKeyRole, name);
        leaf->setToolTip(
            0, plainToolTip(name + ": " +
                            qs(entry.problem.empty() ? std::string(nameOf(entry.dtype)) + " " + shapeText(entry.shape)
                                                     : entry.problem)));
        describe(*leaf, entry);
    }
    m_tree->expandRecursively(m_tree->indexFromItem(line.item), source.entries().size() > kMostUnfolded ? 0 : -1);
}

void FilesPane::refreshLine(const Document& document, Line& line) {
    const Document::Content& content = document.content();
    const DocumentPair* documentPair =
        m_workspace.navigation.page() == PageId::Compare ? m_workspace.navigation.documentPair() : nullptr;
    QString name = document.origin().name;
    if (documentPair != nullptr && documentPair->contains(&document))
        name.prepend(&documentPair->a() == &document ? "A: " : "B: ");
    line.item->setText(0, name);
    line.item->setToolTip(
        0, plainToolTip((document.origin().path + "\n" + (content.complete ? qs(verdictText(*content.inspection)) : ""))
                            .trimmed()));
    mark(*line.item, document.toneOf());
    if (std::exchange(line.listed, content.source).lock() != content.source)
        listEntries(line, *content.source);
    for (const auto& [entry, item] : line.entries)
        mark(*item, document.toneOf(entry));
}

void FilesPane::refreshTraceLines() {
    const OpenTraces& traces = m_workspace.traces;
    for (; m_traceLines.size() > traces.all().size(); m_traceLines.pop_back())
        delete m_traceLines.back();
    while (m_traceLines.size() < traces.all().size()) {
        const auto place = static_cast<int>(m_lines.size() + m_traceLines.size());
        m_tree->insertTopLevelItem(place, m_traceLines.emplace_back(new QTreeWidgetItem));
    }
    for (std::size_t at = 0; at < m_traceLines.size(); ++at) {
        const OpenTrace& open = *traces.all()[at];
        const Trace* trace = open.traced.trace.get();
        QTreeWidgetItem& item = *m_traceLines[at];
        QString name = open.origin.name;
        if (&open == traces.reference())
            name.prepend("A: ");
        else if (&open == traces.current() && traces.reference() != nullptr)
            name.prepend("B: ");
        item.setText(0, name);
        item.setData(0, OutcomeDelegate::kSubtitlesRole, QStringList{tr("trace")});
        item.setToolTip(
            0,
            plainToolTip((open.origin.path + "\n" + (trace != nullptr ? qs(verdictOf(*trace).title) : "")).trimmed()));
        mark(item, trace != nullptr ? toneOf(trace->outcome()) : Tone::Neutral);
        if (m_workspace.navigation.page() == PageId::Trace && &open == traces.current())
            m_tree->setCurrentItem(&item);
    }
}

void FilesPane::refreshModelLine() {
    const ModelPtr& model = m_workspace.model.get();
    if (!model) {
        delete std::exchange(m_modelLine, nullptr);
        return;
    }
    if (m_modelLine == nullptr)
        m_modelLine = new QTreeWidgetItem(m_tree);
    m_modelLine->setText(0, qs(model->name));
    m_modelLine->setData(0, OutcomeDelegate::kSubtitlesRole, QStringList{tr("model")});
    m_modelLine->setToolTip(0, plainToolTip(qs(verdictOf(*model).title)));
    mark(*m_modelLine, Tone::Neutral);
    if (m_workspace.navigation.page() == PageId::Model)
        m_tree->setCurrentItem(m_modelLine);
}

void FilesPane::refreshModelPairLine() {
    const ModelPair& pair = m_workspace.modelPair;
    if (!pair.isOpen()) {
        delete std::exchange(m_modelPairLine, nullptr);
        return;
    }
    if (m_modelPairLine == nullptr)
        m_modelPairLine = new QTreeWidgetItem(m_tree);
    m_modelPairLine->setText(0, pair.title());
    m_modelPairLine->setData(0, OutcomeDelegate::kSubtitlesRole, QStringList{tr("layers")});
    m_modelPairLine->setToolTip(0, plainToolTip(pair.title()));
    mark(*m_modelPairLine, pair.result().comparison ? toneOf(pair.result().comparison->outcome()) : Tone::Neutral);
    if (m_workspace.navigation.page() == PageId::Layers)
        m_tree->setCurrentItem(m_modelPairLine);
}

void FilesPane::refresh() {
    m_outdated = false;
    const auto chosenHeight = [this] { return m_tree->visualItemRect(m_tree->currentItem()).height(); };
    const int heightBefore = chosenHeight();
    std::erase_if(m_lines, [this](const auto& entry) {
        const bool closed = std::ranges::count(m_workspace.documents.all(), entry.first) == 0;
        if (closed)
            delete entry.second.item;
        return closed;
    });
    for (const Document* document : m_workspace.documents.all()) {
        Line& line = m_lines[document];
        if (line.item == nullptr)
            m_tree->insertTopLevelItem(static_cast<int>(m_lines.size()) - 1, line.item = new QTreeWidgetItem);
        refreshLine(*document, line);
    }
    if (const auto current = m_lines.find(m_workspace.navigation.current()); current != m_lines.end()) {
        const Line& line = current->second;
        const auto entry = line.entries.find(current->first->content().entry);
        m_tree->setCurrentItem(entry != line.entries.end() ? entry->second : line.item);
    }
    refreshTraceLines();
    refreshModelLine();
    refreshModelPairLine();
    if (chosenHeight() != heightBefore) // A row gets taller once its file has been read.
        m_tree->scrollToItem(m_tree->currentItem());
}

} // namespace ti::ui
