#include "ui/pages/audit/audit_page.hpp"

#include "core/base/printable.hpp"
#include "core/report/audit/audit_text.hpp"
#include "ui/jobs/qt_path.hpp"
#include "ui/jobs/qt_text.hpp"
#include "ui/pages/audit/audit_column.hpp"
#include "ui/pages/audit/dataset_plots.hpp"
#include "ui/pages/audit/topic_list.hpp"
#include "ui/pages/verdict/contract_chip.hpp"
#include "ui/widgets/controls/menus.hpp"
#include "ui/widgets/layout/boxes.hpp"

namespace ti::ui {

AuditPage::AuditPage(Context context) : m_workspace(context.workspace), m_model(context.workspace) {
    makeHeader(context);
    QWidget* list = widgetWith(column({named("topics", new TopicList(m_model))}));
    list->layout()->setContentsMargins(kUnit, kUnit, kUnit, kUnit);
    list->setMinimumWidth(17 * kUnit);
    QWidget* images = onCanvasBackground(column({named("audit", m_grid)}));
    images->layout()->setContentsMargins(0, kUnit, 0, 0);
    QWidget* middle = splitter("auditPlots", Qt::Vertical, images, new DatasetPlots(m_model), 1, 23 * kUnit);
    QWidget* right = splitter("audit", Qt::Horizontal, middle, new AuditColumn(context, m_model), 1, kColumnWidth);
    setLayout(row({splitter("auditTopics", Qt::Horizontal, list, right, 0, kFilesWidth + 6 * kUnit)}));
    setFocusProxy(m_grid);

    connectGrid();
    context.commands.on(Command::NextAuditFinding, this, [this] { m_model.chooseNextFinding(); });
    context.commands.on(Command::CopyFiles, this, [this] { m_model.copyFiles(); });
    connect(&m_model, &AuditModel::shownChanged, this, [this] { present(); });
    present();
}

void AuditPage::makeHeader(Context context) {
    m_split->describe(tr("Shows only the images of one split"));
    m_split->setMenu([this](QMenu& menu) { fillSplitMenu(menu); });
    auto* exporting = new Button(context.commands[Command::ExportHtml], tr("Export..."));
    m_headerRow = new ToolRow({m_title, named("splitFilter", m_split), named("auditSize", m_size), nullptr,
                               newContractChip(context), exporting},
                              {exporting, m_size});
    setHeader(m_headerRow);
}

void AuditPage::fillSplitMenu(QMenu& menu) {
    addChoice(menu, tr("All splits"), !m_model.splitFilter(), [this] { m_model.filterBySplit({}); });
    for (Index number = 0; const Split& split : m_model.audit()->dataset->splits) {
        addChoice(menu, qs(split.name), m_model.splitFilter() == number,
                  [this, number] { m_model.filterBySplit(number); });
        ++number;
    }
}

void AuditPage::connectGrid() {
    for (const auto signal : {&TileView::clicked, &TileView::moved})
        connect(m_grid, signal, &m_model, &AuditModel::select);
    connect(m_grid, &TileView::opened, &m_model, &AuditModel::open);
    connect(m_grid, &TileView::hovered, this, [this](Index tile) {
        const QString text = tile < 0 ? QString() : qs(caseText(m_model.caseAt(tile), *m_model.audit()->dataset));
        emit m_workspace.notifications.hoverText(text);
    });
    connect(&m_model, &AuditModel::selectionChanged, this, [this] { m_grid->setCurrent(m_model.selected()); });
}

void AuditPage::present() {
    const Audit* audit = m_model.audit();
    m_grid->setTiles(m_model.tiles());
    m_headerRow->setAvailable(m_split, audit != nullptr && audit->dataset->splits.size() > 1);
    m_headerRow->setAvailable(m_size, audit != nullptr);
    if (audit == nullptr)
        return m_title->setPlainText(shownNameOf(m_workspace.navigation.auditedPath()));
    const Dataset& dataset = *audit->dataset;
    m_title->setPlainText(qs(printable(dataset.name())));
    m_size->setPlainText(tr("%1: %2").arg(qs(dataset.layout.title), qs(sizeText(*audit))));
    const std::optional<Index> split = m_model.splitFilter();
    m_split->setText(split ? qs(dataset.splits[*split].name) : tr("All splits"));
}

} // namespace ti::ui
