#include "ui/dialogs/command_palette.hpp"

#include "ui/theme/theme.hpp"
#include "ui/widgets/layout/boxes.hpp"

#include <QCoreApplication>
#include <QHeaderView>
#include <QKeyEvent>

namespace ti::ui {

CommandPalette::CommandPalette(const Commands& commands, QWidget* window)
    : QFrame(window, Qt::Popup), m_commands(commands) {
    setObjectName("palette");
    setAttribute(Qt::WA_DeleteOnClose);
    setFrameShape(QFrame::StyledPanel);
    m_query->setPlaceholderText(tr("Type a command"));
    m_query->setAccessibleName(m_query->placeholderText());
    m_query->installEventFilter(this);
    m_list->setAccessibleName(tr("Commands"));
    m_list->setColumnCount(3);
    m_list->setHeaderHidden(true);
    m_list->setRootIsDecorated(false);
    m_list->setFrameShape(QFrame::NoFrame);
    m_list->setFocusPolicy(Qt::NoFocus);
    m_list->viewport()->setAutoFillBackground(false);
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    m_list->header()->setSectionResizeMode(1, QHeaderView::Stretch);
    setLayout(column({m_query, m_list}));
    layout()->setContentsMargins(kUnit, kUnit, kUnit, kUnit);
    connect(m_query, &QLineEdit::textChanged, this, [this] { search(); });
    connect(m_query, &QLineEdit::returnPressed, this, [this] { run(m_list->currentIndex().row()); });
    connect(m_list, &QTreeWidget::clicked, this, [this](const QModelIndex& index) { run(index.row()); });
    search();
    setFixedWidth(std::min(68 * kUnit, window->width() - 2 * kMargin));
    move(window->mapToGlobal(QPoint((window->width() - width()) / 2, kBarHeight + kUnit)));
    m_query->setFocus();
}

void CommandPalette::search() {
    constexpr int kMostRowsInView = 11;
    m_found = m_commands.matching(m_query->text());
    m_list->clear();
    for (const CommandInfo& info : m_found) {
        const QAction* action = m_commands[info.command];
        auto* item = new QTreeWidgetItem(m_list, {QString(info.path.menu).remove('&') + "  ", action->iconText(),
                                                  action->shortcut().toString(QKeySequence::NativeText) + " "});
        item->setSizeHint(1, {0, kControlHeight});
        item->setTextAlignment(2, Qt::AlignRight | Qt::AlignVCenter);
        for (const int quiet : {0, 2})
            item->setForeground(quiet, colourOf(TextColour::Quiet));
    }
    if (m_found.empty())
        (new QTreeWidgetItem(m_list, {"", tr("No matching command on this page.")}))->setFlags(Qt::ItemIsEnabled);
    m_list->setCurrentItem(m_list->topLevelItem(0));
    const int mostRows = std::min(kMostRowsInView, parentWidget()->height() / kControlHeight - 5);
    m_list->setFixedHeight(std::min(m_list->topLevelItemCount(), mostRows) * kControlHeight);
    setFixedHeight(m_list->height() + kControlHeight + 3 * kUnit + 2 * frameWidth());
}

void CommandPalette::run(int row) {
    if (row < 0 || row >= std::ssize(m_found))
        return;
    // The command runs after the palette has closed, so that a dialog or field that it opens gets the keyboard focus.
    QMetaObject::invokeMethod(m_commands[m_found[row].command], &QAction::trigger, Qt::QueuedConnection);
    close();
}

bool CommandPalette::eventFilter(QObject* /*watched*/, QEvent* event) {
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    const bool moves = key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_PageUp || key == Qt::Key_PageDown;
    if (moves)
        QCoreApplication::sendEvent(m_list, event);
    return moves;
}

} // namespace ti::ui
