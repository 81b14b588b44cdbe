#include "core/base/text.hpp"
#include "core/report/inspection_text.hpp"
#include "ui/panels/shared.hpp"

#include <QLineEdit>
#include <QPainter>
#include <QToolButton>
#include <QTreeWidget>

namespace ti::ui {
namespace {

Tone markOf(const Document& document) {
    const Document::Content& content = document.content();
    if (!content.complete)
        return Tone::Neutral;
    if (content.inspection->isWrong())
        return Tone::Fault;
    return content.inspection->outcome() == ReportOutcome::Clear && document.staleness().isEmpty() ? Tone::Good
                                                                                                   : Tone::Risk;
}

constexpr int kKeyRole = Qt::UserRole;

QIcon dot(Tone tone) {
    QPixmap picture(32, 32);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colourOf(tone));
    painter.drawEllipse(7, 7, 18, 18);
    painter.end();
    QIcon icon(picture);
    icon.addPixmap(picture, QIcon::Selected);
    return icon;
}

/// Nested names become branches.
void addEntries(QTreeWidgetItem* file, const Source& source) {
    std::map<QString, QTreeWidgetItem*> branches;
    for (const Entry& entry : source.entries()) {
        const QString name = qs(entry.name);
        QTreeWidgetItem* parent = file;
        qsizetype start = 0;
        for (qsizetype end = name.indexOf('.'); end >= 0; start = end + 1, end = name.indexOf('.', start)) {
            QTreeWidgetItem*& branch = branches[name.left(end)];
            branch = branch != nullptr ? branch : new QTreeWidgetItem(parent, {name.mid(start, end - start)});
            parent = branch;
        }
        const QString facts = entry.problem.empty()
                                  ? qs(std::string(nameOf(entry.dtype)) + " " + shapeText(entry.shape))
                                  : qs(entry.problem);
        auto* leaf = new QTreeWidgetItem(
            parent, {name.mid(start) + "\n   " + (entry.problem.empty() ? facts : QObject::tr("unreadable"))});
        leaf->setData(0, kKeyRole, name);
        leaf->setToolTip(0, "<p>" + (name + ": " + facts).toHtmlEscaped() + "</p>");
    }
}

/// Whether the item or anything below it matches.
bool filter(QTreeWidgetItem* item, const QString& text) {
    bool matches = (item->data(0, kKeyRole).toString() + item->text(0)).contains(text, Qt::CaseInsensitive);
    const QString below = matches ? QString() : text;
    for (int at = 0; at < item->childCount(); ++at)
        matches = filter(item->child(at), below) || matches;
    if (item->isHidden() == matches)
        item->setHidden(!matches);
    return matches;
}

class FilesPanel : public QWidget {
public:
    explicit FilesPanel(Context context) : m_workspace(context.workspace) {
        m_tree->setObjectName("files");
        m_tree->setHeaderHidden(true);
        m_tree->setIndentation(11);
        m_tree->setTextElideMode(Qt::ElideMiddle);
        m_tree->setFocusPolicy(Qt::TabFocus);
        m_search->setObjectName("search");
        m_search->setPlaceholderText(tr("Find file or entry"));
        m_search->setClearButtonEnabled(true);
        m_search->setFocusPolicy(Qt::ClickFocus);
        auto* target =
            new Card(Tone::Neutral, tr("Compare"), tr("Drop a second file here, or click to pick an open one."),
                     [action = context.commands[Command::CompareOpen]] { action->trigger(); });
        target->setObjectName("compareTarget");
        auto* layout = new QVBoxLayout(this);
        layout->setContentsMargins(6, 6, 0, 6);
        layout->addWidget(m_search);
        layout->addWidget(m_tree, 1);
        layout->addWidget(target);
        connect(m_tree, &QTreeWidget::itemClicked, this, [this](QTreeWidgetItem* item) { choose(item); });
        connect(m_tree, &QTreeWidget::itemActivated, this, [this](QTreeWidgetItem* item) { choose(item); });
        connect(m_search, &QLineEdit::textChanged, this, [this](const QString& text) {
            for (const auto& [document, line] : m_lines)
                filter(line.item, text);
            m_tree->expandAll();
        });
        connect(m_search, &QLineEdit::returnPressed, this, [this] {
            QTreeWidgetItem* first = *QTreeWidgetItemIterator(m_tree, QTreeWidgetItemIterator::NotHidden |
                                                                          QTreeWidgetItemIterator::NoChildren);
            m_tree->setFocus();
            if (first != nullptr)
                choose(first);
        });
        context.commands.on(Command::FindEntry, this, [this] { m_search->setFocus(); });
        connect(&m_workspace, &Workspace::documentsChanged, this, [this] { refresh(); });
        connect(&m_workspace, &Workspace::focusChanged, this, [this] { refresh(); });
    }

private:
    struct Line {
        QTreeWidgetItem* item = nullptr;
        std::weak_ptr<const Source> listed;
    };

    void choose(QTreeWidgetItem* item) {
        const QVariant key = item->data(0, kKeyRole);
        if (!key.isValid() && item->parent() != nullptr) {
            item->setExpanded(!item->isExpanded());
            return;
        }
        while (item->parent() != nullptr)
            item = item->parent();
        Document* document = m_workspace.documents()[m_tree->indexOfTopLevelItem(item)];
        m_workspace.select(document);
        if (key.isValid())
            document->selectEntry(key.toString().toStdString());
    }

    void refreshLine(const Document& document, Line& line) {
        // A checkpoint's hundreds of entries stay folded.
        constexpr std::size_t kMostUnfolded = 40;
        const Document::Content& content = document.content();
        const Pairing* pairing = m_workspace.page() == Workspace::Page::Compare ? m_workspace.pairing() : nullptr;
        const QString side = pairing == nullptr           ? ""
                             : &pairing->a() == &document ? "A: "
                             : &pairing->b() == &document ? "B: "
                                                          : "";
        line.item->setText(0, side + document.origin().name);
        line.item->setIcon(0, dot(markOf(document)));
        line.item->setToolTip(0, "<p>" + document.origin().path.toHtmlEscaped() + "</p><p>" +
                                     (content.complete ? qs(verdictText(*content.inspection)).toHtmlEscaped() : "") +
                                     "</p>");
        if (line.listed.lock() == content.source)
            return;
        line.listed = content.source;
        qDeleteAll(line.item->takeChildren());
        if (content.source->entries().size() > 1)
            addEntries(line.item, *content.source);
        m_tree->expandRecursively(m_tree->indexFromItem(line.item),
                                  content.source->entries().size() > kMostUnfolded ? 0 : -1);
    }

    void refresh() {
        std::erase_if(m_lines, [this](const auto& entry) {
            const bool closed = std::ranges::count(m_workspace.documents(), entry.first) == 0;
            if (closed)
                delete entry.second.item;
            return closed;
        });
        for (const Document* document : m_workspace.documents()) {
            Line& line = m_lines[document];
            line.item = line.item != nullptr ? line.item : new QTreeWidgetItem(m_tree);
            refreshLine(*document, line);
        }
        const Document* current = m_workspace.current();
        if (!m_lines.contains(current))
            return;
        QTreeWidgetItem* shown = m_lines[current].item;
        for (QTreeWidgetItemIterator at(shown); shown->childCount() > 0 && *at != nullptr; ++at)
            if ((*at)->childCount() == 0 && (*at)->data(0, kKeyRole).toString() == qs(current->content().entry->name))
                shown = *at;
        m_tree->setCurrentItem(shown);
    }

    Workspace& m_workspace;
    QLineEdit* m_search = new QLineEdit;
    QTreeWidget* m_tree = new QTreeWidget;
    std::map<const Document*, Line> m_lines;
};

} // namespace

QWidget* makeFilesPanel(Context context) {
    return new FilesPanel(context);
}

} // namespace ti::ui
