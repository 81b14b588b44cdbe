#include "ui/shell/main_window.hpp"

#include "ui/shell/chrome.hpp"
#include "ui/shell/handlers.hpp"
#include "ui/widgets/parts.hpp"

#include <QDropEvent>
#include <QLineEdit>
#include <QMenuBar>
#include <QMimeData>
#include <QSplitter>
#include <QStackedWidget>
#include <QStatusBar>
#include <QTabWidget>
#include <QToolButton>

namespace ti::ui {
namespace {

constexpr qsizetype kMostRecent = 10;
constexpr qsizetype kMostRejectionsShown = 4;

QWidget* holding(QLayout* layout, const QMargins& margins = {}) {
    auto* widget = new QWidget;
    layout->setContentsMargins(margins);
    widget->setLayout(layout);
    return widget;
}

} // namespace

MainWindow::MainWindow(Workspace& workspace, const Commands& commands)
    : m_context{workspace, commands}, m_stack(new QStackedWidget), m_files(makeFilesPanel(m_context)) {
    setAcceptDrops(true);
    setWindowIcon(QIcon(":/icons/tensor-inspector.png"));
    QSplitter* body = split("files", Qt::Horizontal, m_files, m_stack, {180, 1100});
    body->setStretchFactor(0, 0);
    body->setStretchFactor(1, 1);
    addBanner(body);
    addMenus();
    connectHandlers(m_context, this);
    addActivityTo(statusBar(), commands);
    connectHelp(commands, this);
    for (const auto& [command, key] : {std::pair{Command::Dark, "dark"}, std::pair{Command::LogCounts, "logCounts"}}) {
        commands[command]->setChecked(m_settings.value(key).toBool());
        commands.on(command, this, [this, name = key](bool on) { m_settings.setValue(name, on); });
    }
    connect(&workspace, &Workspace::told, this,
            [this](const QString& message) { statusBar()->showMessage(message, 6000); });
    connect(&workspace, &Workspace::opened, this, [this](const QString& path) {
        QStringList recent = m_settings.value("recent").toStringList();
        recent.removeAll(path);
        m_settings.setValue("recent", (QStringList{path} + recent).mid(0, kMostRecent));
    });
    for (const auto signal : {&Workspace::focusChanged, &Workspace::contentChanged, &Workspace::contractChanged})
        connect(&workspace, signal, this, &MainWindow::refresh);
    if (!restoreGeometry(m_settings.value("geometry").toByteArray()))
        resize(1280, 720);
    refresh();
}

void MainWindow::addBanner(QWidget* above) {
    m_banner = new Card(Tone::Fault, {}, {});
    m_banner->setObjectName("rejection");
    m_banner->hide();
    auto* dismiss = new QToolButton;
    dismiss->setText(tr("Dismiss"));
    dismiss->setToolTip("Esc");
    m_banner->side()->addWidget(dismiss);
    auto* layout = new QVBoxLayout;
    layout->setSpacing(0);
    layout->addWidget(m_banner);
    layout->addWidget(above, 1);
    setCentralWidget(holding(layout));
    connect(dismiss, &QToolButton::clicked, m_banner, &QWidget::hide);
    connect(&m_context.workspace, &Workspace::rejected, this, [this](const QString& message) {
        m_rejections = (m_banner->isHidden() ? QStringList() : m_rejections) << message;
        m_banner->set(Tone::Fault,
                      m_rejections.size() == 1 ? tr("Rejected")
                                               : tr("%1 rejections; the latest are").arg(m_rejections.size()),
                      m_rejections.last(std::min(m_rejections.size(), kMostRejectionsShown)).join('\n'));
        m_banner->show();
    });
    m_context.commands.on(Command::Cancel, this, [this] {
        Workspace& workspace = m_context.workspace;
        if (!Activity::instance().label().isEmpty())
            Activity::instance().cancelLabelled();
        else if (m_banner->isVisible())
            m_banner->hide();
        else if (qobject_cast<QLineEdit*>(focusWidget()) != nullptr)
            setFocus();
        else if (workspace.page() == Workspace::Page::Tensor && !workspace.auditReport().rows.empty())
            workspace.showPage(Workspace::Page::Audit);
        else
            workspace.select(workspace.current());
    });
}

void MainWindow::addMenus() {
    std::map<QString, QMenu*> menus;
    for (const CommandInfo& info : Commands::table()) {
        QMenu*& menu = menus[info.menu];
        menu = menu != nullptr ? menu : menuBar()->addMenu(info.menu);
        if (info.startsGroup)
            menu->addSeparator();
        menu->addAction(m_context.commands[info.command]);
        if (info.command != Command::Open)
            continue;
        QMenu* recent = menu->addMenu(tr("Open recen&t"));
        connect(recent, &QMenu::aboutToShow, this, [this, recent] { fillRecentMenu(recent); });
    }
    m_context.commands.on(Command::Quit, this, [this] { close(); });
}

void MainWindow::fillRecentMenu(QMenu* menu) {
    menu->clear();
    for (const QString& path : m_settings.value("recent").toStringList())
        menu->addAction(QString("&%1  %2").arg((menu->actions().size() + 1) % 10).arg(QString(path).replace("&", "&&")),
                        this, [this, path] { m_context.workspace.open({path}); });
    if (menu->isEmpty())
        menu->addAction(tr("None yet"))->setEnabled(false);
}

QSplitter* MainWindow::split(const char* name, Qt::Orientation orientation, QWidget* first, QWidget* second,
                             const QList<int>& sizes) {
    auto* splitter = new QSplitter(orientation);
    splitter->setObjectName(QString("splitters/") + name);
    splitter->addWidget(first);
    splitter->addWidget(second);
    splitter->setChildrenCollapsible(false);
    splitter->setSizes(sizes);
    splitter->restoreState(m_settings.value(splitter->objectName()).toByteArray());
    connect(splitter, &QSplitter::splitterMoved, this,
            [this, splitter] { m_settings.setValue(splitter->objectName(), splitter->saveState()); });
    return splitter;
}

QWidget* MainWindow::makePage(Workspace::Page page) {
    if (page == Workspace::Page::Welcome)
        return makeWelcomePanel(m_context);
    if (page == Workspace::Page::Audit)
        return makeAuditPanel(m_context);
    if (page == Workspace::Page::Compare) {
        QWidget* left = split("comparePlots", Qt::Vertical, makeComparePictures(m_context), makeComparePlots(m_context),
                              {490, 170});
        return split("compare", Qt::Horizontal, holding(row({left}), {2, 6, 0, 6}), makeCompareExplanation(m_context),
                     {680, 420});
    }
    auto* tabs = new QTabWidget;
    tabs->setDocumentMode(true);
    tabs->addTab(makeReportPanel(m_context), tr("Report"));
    tabs->addTab(makeContractPanel(m_context), tr("Contract"));
    const auto follow = [this, tabs] { tabs->setCurrentIndex(m_context.workspace.contract() ? 1 : 0); };
    connect(&m_context.workspace, &Workspace::contractChanged, tabs, follow);
    m_context.commands.on(Command::Expectations, tabs, [tabs] { tabs->setCurrentIndex(0); });
    follow();
    QWidget* picture = holding(row({makeReadingsStrip(m_context), makePreviewPanel(m_context)}));
    QWidget* left = split("histogram", Qt::Vertical, picture, makeHistogramPanel(m_context), {490, 170});
    return split("report", Qt::Horizontal, holding(row({left}), {2, 6, 0, 6}), tabs, {650, 450});
}

void MainWindow::refresh() {
    const Workspace& workspace = m_context.workspace;
    QWidget*& page = m_pages[workspace.page()];
    if (page == nullptr)
        m_stack->addWidget(page = makePage(workspace.page()));
    const bool turned = m_stack->currentWidget() != page;
    m_stack->setCurrentWidget(page);
    if (turned || focusWidget() == nullptr) // Away from any text field, so that single keys work at once.
        setFocus();
    m_files->setVisible(!workspace.documents().empty());
    for (const CommandInfo& info : Commands::table())
        m_context.commands[info.command]->setEnabled(isAvailable(info, workspace));
    const Document* document = workspace.current();
    m_context.commands[Command::OtherOrder]->setChecked(document != nullptr &&
                                                        document->request().options.choices.otherMemoryOrder);
    setWindowTitle((document != nullptr ? document->origin().name + " - " : "") + "Tensor Inspector");
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!pathsIn(*event->mimeData()).isEmpty() || event->mimeData()->hasImage()) {
        event->setDropAction(Qt::CopyAction); // A move would let the file manager delete the input.
        event->accept();
    }
    for (QLineEdit* field : findChildren<QLineEdit*>()) // They would swallow the drop.
        field->setAcceptDrops(false);
}

void MainWindow::dropEvent(QDropEvent* event) {
    const auto* target = m_files->findChild<QWidget*>("compareTarget");
    const QStringList paths = pathsIn(*event->mimeData());
    if (paths.size() == 1 && target->isVisible() &&
        target->rect().contains(target->mapFrom(this, event->position().toPoint())))
        m_context.workspace.openAgainstCurrent(paths[0]);
    else
        openMimeData(*event->mimeData(), m_context.workspace);
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    m_settings.setValue("geometry", saveGeometry());
    QMainWindow::closeEvent(event);
}

} // namespace ti::ui
