#include "ui/pages/audit/audit_page.hpp"

#include "ui/jobs/qt_path.hpp"
#include "ui/pages/tensor/model/view_snapshot.hpp"
#include "ui/pages/verdict/contract_chip.hpp"
#include "ui/widgets/layout/boxes.hpp"
#include "ui/widgets/layout/tool_row.hpp"

namespace ti::ui {

AuditPage::AuditPage(Context context) : m_workspace(context.workspace), m_model(context.workspace) {
    auto* another = new Button(context.commands[Command::Audit], tr("Another folder..."));
    setHeader(new ToolRow({m_title, nullptr, newContractChip(context), another}, {another}));
    auto* open = named("openFile", new Button(tr("Open")));
    open->describe(tr("Opens the file on its own page (Enter). Esc there comes back."));
    m_preview->setFixedHeight(22 * kUnit);
    m_selection = widgetWith(column(
        {widgetWith(row({m_name, nullptr, open})), named("auditPreview", m_preview), named("auditCause", m_cause)}));

    m_verdict = new VerdictColumn(context, m_selection, nullptr);
    QWidget* top = widgetWith(row({named("auditSummary", m_summary)}));
    top->layout()->setContentsMargins(kMargin, kMargin, kMargin, kUnit);
    QVBoxLayout* left = column({top, named("audit", m_grid)}, 0);
    left->setStretch(1, 1);
    setLayout(row({splitter("audit", Qt::Horizontal, onCanvasBackground(left), m_verdict, 1, kColumnWidth)}));
    setFocusProxy(m_grid);

    for (const auto signal : {&TileView::clicked, &TileView::moved})
        connect(m_grid, signal, &m_model, &AuditModel::select);
    connect(m_grid, &TileView::opened, &m_model, &AuditModel::open);
    connect(m_grid, &TileView::hovered, this, [this](Index tile) {
        emit m_workspace.notifications.hoverText(
            tile < 0 ? QString() : m_model.file(tile).name + "   " + m_model.file(tile).details);
    });
    connect(open, &Button::clicked, this, [this] { m_model.open(m_model.selected()); });
    connect(&m_model, &AuditModel::filesChanged, this, &AuditPage::presentFiles);
    connect(&m_model, &AuditModel::selectionChanged, this, &AuditPage::presentSelection);
    presentFiles();
    presentSelection();
}

void AuditPage::presentFiles() {
    m_title->setPlainText(tr("Audit of %1").arg(shownNameOf(m_workspace.navigation.auditedFolder())));
    m_summary->set(m_model.tone(), m_model.summary(), m_model.details());
    m_grid->setTiles(m_model.tiles());
}

void AuditPage::presentSelection() {
    Document* document = m_model.document();
    m_grid->setCurrent(m_model.selected());
    m_selection->setVisible(document != nullptr);
    // Only the audit knows that a file is unreadable or unlike the others. For any other cause, the tensor's own
    // verdict says the same and is shown instead.
    const Tone tone = document != nullptr ? m_model.file(m_model.selected()).tone : Tone::Neutral;
    const bool isReadable = document != nullptr && (document->busy() || document->inspection() != nullptr);
    const bool ownVerdict = isReadable && tone != Tone::Suspect;
    m_cause->setVisible(!ownVerdict);
    m_verdict->showVerdict(ownVerdict);
    m_verdict->present(document);
    if (document == nullptr)
        return;
    const AuditModel::File& file = m_model.file(m_model.selected());
    m_name->setPlainText(file.name);
    const VerdictWords words{tone == Tone::Suspect ? "Unlike the majority" : "Fault", file.cause.toStdString(),
                             file.details.toStdString()};
    m_cause->say(tone, words);
    m_preview->setVisible(document->busy() || document->hasImage());
    if (!document->hasImage()) {
        m_previewJob.stop();
        return m_preview->setScene({});
    }
    ViewState view = document->view();
    view.arrangement = Arrangement::One;
    const auto work = [content = document->content(), view](const Control&) {
        return ViewSnapshot::of(content, view, content.sources(), nullptr).scene();
    };
    m_previewJob.start({}, work, [this](const Scene& scene) { m_preview->setScene(scene); });
}

} // namespace ti::ui
