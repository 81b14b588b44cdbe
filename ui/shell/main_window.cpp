#include "ui/shell/main_window.hpp"

#include "ui/jobs/job_tracker.hpp"
#include "ui/jobs/qt_path.hpp"
#include "ui/jobs/qt_text.hpp"
#include "ui/pages/audit/audit_page.hpp"
#include "ui/pages/compare/compare_page.hpp"
#include "ui/pages/layers/layers_page.hpp"
#include "ui/pages/model/model_page.hpp"
#include "ui/pages/tensor/tensor_page.hpp"
#include "ui/pages/trace/trace_page.hpp"
#include "ui/pages/welcome/welcome_page.hpp"
#include "ui/shell/handlers/handlers.hpp"
#include "ui/shell/rejection_banner.hpp"
#include "ui/shell/status_bar.hpp"
#include "ui/state/dropped.hpp"
#include "ui/state/opening.hpp"
#include "ui/widgets/layout/boxes.hpp"

#include <QDropEvent>
#include <QGuiApplication>
#include <QMimeData>
#include <QScreen>

namespace ti::ui {
namespace {

Index countOpen(const Workspace& workspace) {
    const Index models = (workspace.model.get() ? 1 : 0) + (workspace.modelPair.isOpen() ? 1 : 0);
    return std::ssize(workspace.documents.all()) + std::ssize(workspace.traces.all()) + models;
}

/// Returns whether any file or entry is open that the page in front does not show.
bool hasMoreThanThePage(const Workspace& workspace) {
    const Index open = countOpen(workspace);
    const bool hasEntries = std::ranges::any_of(workspace.documents.all(), [](const Document* document) {
        return document->content().source && document->content().source->entries().size() > 1;
    });
    switch (workspace.navigation.page()) {
    case PageId::Tensor: return open > 1 || hasEntries;
    case PageId::Compare: {
        const bool pageListsEntries = !workspace.navigation.documentPair()->entries().empty();
        return open > 2 || (hasEntries && !pageListsEntries);
    }
    case PageId::Trace: return open > (workspace.traces.reference() != nullptr ? 2 : 1);
    case PageId::Model: return open > 1;
    case PageId::Layers: return false; // Its own list is at the left.
    default: return open > 0;
    }
}

QString nameInFront(const Workspace& workspace) {
    const PageId page = workspace.navigation.page();
    if (page == PageId::Model)
        return workspace.model.get() ? qs(workspace.model.get()->name) : QString();
    if (page == PageId::Audit)
        return shownNameOf(workspace.navigation.auditedPath());
    if (page == PageId::Layers)
        return workspace.modelPair.title();
    if (page == PageId::Trace && workspace.traces.current() != nullptr)
        return workspace.traces.current()->origin.name;
    const Document* document = workspace.navigation.current();
    return document != nullptr ? document->origin().name : QString();
}

} // namespace

QSize firstSizeWithin(QSize room) {
    constexpr QSize kRoomy(1440, 860);
    // This leaves room for the title bar and frame, whose sizes are not known before the window is shown.
    constexpr QSize kFrame(2 * kUnit, 6 * kUnit);
    return kRoomy.boundedTo(room - kFrame);
}

MainWindow::MainWindow(Workspace& workspace, const Commands& commands) : m_context{workspace, commands} {
    restoreSettings(); // This comes first, because every widget takes its look from the theme.
    setAcceptDrops(true);
    setWindowIcon(QIcon(":/icons/tensor-inspector.png"));
    setMenuBar(m_menus = new MenuBar(m_context));
    m_headers = column({}, 0);
    m_body = column({}, 0);
    m_files = new FilesPane(workspace);
    m_rejections = new RejectionBanner(workspace);
    QVBoxLayout* parts = column({widgetWith(m_headers), m_rejections, divider(),
                                 splitter("files", Qt::Horizontal, m_files, widgetWith(m_body), 0, kFilesWidth),
                                 divider(), new StatusBar(m_context)},
                                0);
    parts->setStretch(3, 1);
    setCentralWidget(widgetWith(parts));

    for (const auto connectCommands :
         {connectFileCommands, connectReadingCommands, connectReportCommands, connectCompareCommands,
          connectModelCommands, connectTraceCommands, connectLayerCommands, connectAuditCommands,
          connectContractCommands, connectHelpCommands})
        connectCommands(m_context, this);
    commands.on(Command::Cancel, this, [this] { cancel(); });
    commands.on(Command::ShowFiles, this, [this](bool wanted) {
        m_filesWanted = wanted;
        showFiles();
    });
    commands.on(Command::FindEntry, this, [this] {
        if (!m_files->isVisible())
            m_filesWanted = true;
        showFiles();
        m_files->startSearch();
    });
    connect(&workspace.documents, &DocumentList::changed, this, &MainWindow::showFiles);
    connect(&workspace.contract, &ContractInUse::changed, this, &MainWindow::refresh);
    connect(&workspace.model, &ModelInUse::changed, this, &MainWindow::refresh);
    connect(&workspace.traces, &OpenTraces::changed, this, &MainWindow::refresh);
    connect(&workspace.modelPair, &ModelPair::changed, this, &MainWindow::refresh);
    connect(&workspace.audit, &OpenAudit::changed, this, &MainWindow::refresh);
    connect(&workspace.navigation, &Navigation::viewChanged, m_menus, &MenuBar::showAvailableCommands);
    m_context.follow(this, [this] { refresh(); });
}

void MainWindow::restoreSettings() {
    Theme& theme = Theme::instance();
    QAction* dark = m_context.commands[Command::Dark];
    connect(&theme, &Theme::changed, this, [dark] { dark->setChecked(Theme::instance().isDark()); });
    theme.choose(m_settings.contains("dark") ? std::optional(m_settings.value("dark").toBool()) : std::nullopt);
    // Choosing the theme that the desktop has makes the window follow the desktop again.
    connect(dark, &QAction::triggered, this, [this, &theme](bool on) {
        const bool follows = on == theme.desktopIsDark();
        theme.choose(follows ? std::nullopt : std::optional(on));
        if (follows)
            m_settings.remove("dark");
        else
            m_settings.setValue("dark", on);
    });
    m_context.commands[Command::LogCounts]->setChecked(m_settings.value("logCounts").toBool());
    m_context.commands.on(Command::LogCounts, this, [this](bool on) { m_settings.setValue("logCounts", on); });

    constexpr QSize kWithNoScreen(1280, 720);
    if (!restoreGeometry(m_settings.value("geometry").toByteArray()))
        resize(QGuiApplication::platformName() == "offscreen" ? kWithNoScreen
                                                              : firstSizeWithin(screen()->availableSize()));
}

void MainWindow::cancel() {
    Workspace& workspace = m_context.workspace;
    if (!JobTracker::instance().label().isEmpty())
        JobTracker::instance().cancelLabelled();
    else if (m_rejections->isVisible())
        m_rejections->hide();
    else if (qobject_cast<QLineEdit*>(focusWidget()) != nullptr)
        setFocus();
    else if (m_front->stepBack() || workspace.navigation.page() == PageId::Trace ||
             workspace.navigation.page() == PageId::Layers)
        return;
    else if (const Document* shown = workspace.navigation.current();
             shown != nullptr && shown->origin().isLayer && workspace.modelPair.isOpen())
        workspace.navigation.showPage(PageId::Layers);
    else if (workspace.navigation.page() == PageId::Tensor && !workspace.navigation.auditedPath().isEmpty())
        workspace.navigation.showPage(PageId::Audit);
    else if (workspace.navigation.current() != nullptr)
        workspace.navigation.select(workspace.navigation.current());
}

Page* MainWindow::makePage(PageId page) const {
    switch (page) {
    case PageId::Tensor: return new TensorPage(m_context);
    case PageId::Compare: return new ComparePage(m_context);
    case PageId::Audit: return new AuditPage(m_context);
    case PageId::Model: return new ModelPage(m_context);
    case PageId::Trace: return new TracePage(m_context);
    case PageId::Layers: return new LayersPage(m_context);
    default: return new WelcomePage(m_context);
    }
}

/// Unless the user has chosen, the list is shown only if it has more to offer than the page in front.
void MainWindow::showFiles() {
    const bool shown =
        countOpen(m_context.workspace) > 0 && m_filesWanted.value_or(hasMoreThanThePage(m_context.workspace));
    m_files->setVisible(shown);
    m_context.commands[Command::ShowFiles]->setChecked(shown);
}

void MainWindow::refresh() {
    const Workspace& workspace = m_context.workspace;
    m_menus->showAvailableCommands();

    Page*& page = m_pages[workspace.navigation.page()];
    if (page == nullptr) {
        m_body->addWidget(page = makePage(workspace.navigation.page()));
        if (page->header() != nullptr)
            m_headers->addWidget(page->header());
    }
    if (std::exchange(m_front, page) != page) {
        for (const auto& [which, one] : m_pages)
            for (QWidget* part : {static_cast<QWidget*>(one), one->header()})
                if (part != nullptr)
                    part->setVisible(one == page);
        // The focus leaves any text field, so that single-key shortcuts work at once.
        if (page->focusProxy() != nullptr)
            page->setFocus();
        else
            setFocus();
    } else if (focusWidget() == nullptr) {
        setFocus();
    }
    showFiles();
    const QString name = nameInFront(workspace);
    setWindowTitle((name.isEmpty() ? "" : name + " - ") + "Tensor Inspector");
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!pathsIn(*event->mimeData()).isEmpty() || event->mimeData()->hasImage()) {
        event->setDropAction(Qt::CopyAction); // A move would let the file manager delete the input.
        event->accept();
    }
    for (QLineEdit* field : findChildren<QLineEdit*>()) // Text fields would swallow the drop.
        field->setAcceptDrops(false);
}

void MainWindow::dropEvent(QDropEvent* event) {
    const QWidget* under = childAt(event->position().toPoint());
    const QStringList paths = pathsIn(*event->mimeData());
    if (paths.size() == 1 && under != nullptr && under->objectName() == "compareTarget")
        openForComparison(m_context.workspace, paths[0]);
    else
        openMimeData(m_context.workspace, *event->mimeData());
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    m_settings.setValue("geometry", saveGeometry());
    QMainWindow::closeEvent(event);
}

} // namespace ti::ui
