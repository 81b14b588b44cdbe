#include "ui/pages/tensor/tensor_page.hpp"

#include "ui/jobs/qt_text.hpp"
#include "ui/pages/predictions/predictions_pane.hpp"
#include "ui/pages/predictions/score_slider.hpp"
#include "ui/pages/tensor/expectations_form.hpp"
#include "ui/pages/tensor/histogram_pane.hpp"
#include "ui/pages/tensor/image_commands.hpp"
#include "ui/pages/tensor/image_pane.hpp"
#include "ui/pages/tensor/sample_bar.hpp"
#include "ui/pages/tensor/view_bar.hpp"
#include "ui/pages/verdict/contract_chip.hpp"
#include "ui/state/availability.hpp"
#include "ui/widgets/layout/boxes.hpp"

namespace ti::ui {
namespace {

bool opensAsGrid(const Inspection& inspection) {
    if (isSequence(inspection))
        return false;
    return inspection.view.items() > 1 || showsPlanes(inspection);
}

bool isLayoutInDoubt(const Document::Content& content) {
    if (content.tensor->guessed && content.source->dumpReadings().size() > 1)
        return true;
    const Inspection& inspection = *content.inspection;
    const bool hasImageLayout = inspection.layout() != Layout::None && !inspection.meaning.isAmong(kTables);
    return hasImageLayout && inspection.meaning.axes.ambiguous;
}

} // namespace

TensorPage::TensorPage(Context context)
    : m_context(context), m_model(context.workspace),
      m_drawer(new ReadingsDrawer(context, [this] { return m_model.document(); })), m_chips(*m_drawer),
      m_toAudit(new Button(context.commands[Command::ShowAudit], tr("Back to the audit"))) {
    m_dtype->setFont(fontOf(TextStyle::Mono));
    m_name->setContentsMargins(0, 0, kUnit, 0);
    Button* contract = newContractChip(context);
    auto* compare = named("compareTarget", new Button(context.commands[Command::CompareOpen], tr("Compare...")));
    compare->describe(tr("Compare with another tensor (A), or drop its file here"));
    auto* sampleBar = new SampleBar(context, m_model);
    m_kind = sampleBar->kindChip();
    m_headerRow = new ToolRow({m_name, m_kind, m_dtype, m_chips.layoutChip(), m_chips.orderChip(), m_chips.recipeChip(),
                               nullptr, m_toAudit, contract, compare},
                              {contract, m_dtype, compare, m_chips.recipeChip(), m_kind, m_toAudit});
    setHeader(m_headerRow);

    auto* bar = new ViewBar(context, m_model);
    auto* imagePane = new ImagePane(context, m_model);
    connect(imagePane, &ImagePane::zoomChanged, bar, [bar, imagePane] { bar->setZoomText(imagePane->zoomText()); });
    // A small screen has no room for these rows while the drawer is open.
    QWidget* sampleRow = widgetWith(row({named("sampleBar", sampleBar)}));
    QWidget* predictionsRow = widgetWith(column(
        {newScoreSlider(context.workspace, PageId::Tensor), new PredictionsPane(context.workspace, PageId::Tensor)},
        0));
    for (QWidget* part : {sampleRow, predictionsRow})
        connect(&m_drawer->model(), &ReadingsModel::changed, part,
                [this, part] { part->setVisible(m_drawer->model().document() == nullptr); });
    QVBoxLayout* middle = column({bar, sampleRow, imagePane, predictionsRow}, 0);
    middle->setStretch(2, 1);
    QVBoxLayout* upper = column({m_drawer, onCanvasBackground(middle)}, 0);
    upper->setStretch(1, 1);
    QWidget* left = splitter("histogram", Qt::Vertical, widgetWith(upper), new HistogramPane(context, m_model), 1,
                             kHistogramHeight);
    auto* expectations =
        new Fold(tr("Expectations"), [context] { return named("expectations", new ExpectationsForm(context)); });
    m_verdict = new VerdictColumn(context, widgetWith(column({divider(), expectations})));
    setLayout(row({splitter("report", Qt::Horizontal, left, m_verdict, 1, kColumnWidth)}));

    connectImageCommands(context, m_model, this);
    connectCommands(expectations);
    context.follow(this, [this] { refresh(); });
}

void TensorPage::connectCommands(Fold* expectations) {
    const Commands& commands = m_context.commands;
    connect(m_dtype, &Button::clicked, this, [this] {
        m_context.commands[isAvailable(Needs::Dump, m_context.workspace) ? Command::AdjustDump : Command::Expectations]
            ->trigger();
    });
    commands.on(Command::NextFinding, this, [this] { m_model.showNextFinding(); });
    commands.on(Command::Expectations, this, [expectations] {
        expectations->setOpen(true);
        expectations->findChild<QWidget*>("expectations")->setFocus();
    });
    commands.on(Command::NextTarget, this, [this] {
        m_context.workspace.navigation.current()->changeOptions([](InspectOptions& options) {
            if (!options.target)
                options.target = Target::Display;
            else if (options.target == Target::Inference)
                options.target.reset();
            else
                options.target = static_cast<Target>(static_cast<int>(*options.target) + 1);
        });
    });
}

bool TensorPage::stepBack() {
    const Document* document = m_model.document();
    const bool cameFromGrid =
        document != nullptr && document->view().arrangement == Arrangement::One && opensAsGrid(*document->inspection());
    if (m_drawer->isVisible())
        m_drawer->model().open(nullptr, {});
    else if (cameFromGrid)
        m_model.setArrangement(Arrangement::Grid);
    else
        return false;
    return true;
}

void TensorPage::refresh() {
    const Workspace& workspace = m_context.workspace;
    Document* document = workspace.navigation.page() == PageId::Tensor ? workspace.navigation.current() : nullptr;
    const Inspection* inspection = document != nullptr ? document->inspection() : nullptr;
    m_verdict->present(document);
    m_chips.present(document, *m_headerRow);
    m_headerRow->setAvailable(m_toAudit, isAvailable(Needs::HiddenAudit, workspace));
    m_headerRow->setAvailable(m_dtype, inspection != nullptr);
    m_headerRow->setAvailable(m_kind, inspection != nullptr);
    m_name->setPlainText(document != nullptr ? document->origin().name : QString());
    if (m_drawer->model().document() != document)
        m_drawer->model().open(nullptr, {});
    if (inspection == nullptr)
        return;
    m_dtype->setText(qs(nameOf(inspection->tensor.ownDType())));
    const bool hasWrongDType = inspection->breaks(Check::DType) && inspection->outcome() == Outcome::Fault;
    m_dtype->setTone(hasWrongDType ? Tone::Fault : Tone::Neutral);
    m_dtype->describe(isAvailable(Needs::Dump, workspace) ? tr("Element type. Adjust how the dump is read (Ctrl+D)")
                                                          : tr("Element type. Say what you expect (Ctrl+L)"));
    const std::shared_ptr<const Tensor>& tensor = document->content().tensor;
    if (std::exchange(m_presented, tensor).lock() != tensor && isLayoutInDoubt(document->content()))
        m_drawer->model().open(document, ReadingsModel::Subject::Layout);
}

} // namespace ti::ui
