#include "ui/pages/model/model_page.hpp"

#include "core/base/strings.hpp"
#include "core/report/model_text.hpp"
#include "ui/jobs/qt_text.hpp"
#include "ui/pages/verdict/verdict_column.hpp"
#include "ui/state/availability.hpp"
#include "ui/widgets/layout/boxes.hpp"

namespace ti::ui {
namespace {

QWidget* factRow(const Remark& remark) {
    auto* label = new Label(qs(capitalized(remark.label)), TextStyle::Body, TextColour::Quiet, Label::Fit::Line);
    label->setFixedWidth(14 * kUnit);
    QHBoxLayout* parts = row({label, new Label(qs(remark.text))});
    parts->setAlignment(label, Qt::AlignTop);
    parts->setStretch(1, 1);
    return widgetWith(parts);
}

} // namespace

ModelPage::ModelPage(Context context)
    : m_context(context), m_browse(new Button(context.commands[Command::BrowseModel], tr("Browse its weights"))),
      m_facts(named("facts", widgetWith(column({})))), m_evidence(named("evidence", widgetWith(column({})))),
      m_code(new CodeBox(context, Command::CopyFix)) {
    auto* contract = new Button(context.commands[Command::ContractFromModel], tr("Create a contract..."));
    auto* remove = new Button(context.commands[Command::RemoveModel], tr("Stop using it"));
    m_headerRow = new ToolRow({m_name, nullptr, m_browse, contract, remove}, {contract, m_browse});
    setHeader(m_headerRow);

    QWidget* expects = widgetWith(column({sectionHead(tr("What it expects"), nullptr), m_facts}));
    QWidget* evidence = widgetWith(column({sectionHead(tr("Evidence"), nullptr), m_evidence}));
    m_details = widgetWith(column({expects, m_code, m_next, evidence}, kMargin));
    // Lines of prose that are much longer than this are hard to follow.
    QWidget* sheet = widgetWith(column({named("verdict", m_head), m_details, nullptr}, kMargin));
    sheet->setMaximumWidth(2 * kColumnWidth);
    QHBoxLayout* centred = row({nullptr, sheet, nullptr}, 0);
    centred->setStretch(1, 100);
    setLayout(row({scrolling(column({widgetWith(centred)}))}));

    const auto on = [this](Command command, const std::function<void()>& act) {
        m_context.commands.on(command, this, [this, act] {
            if (m_details->isVisible())
                act();
        });
    };
    on(Command::CopyFix, [this] {
        if (m_code->isVisible())
            m_code->copy(m_context.workspace);
    });
    on(Command::Evidence, [evidence] { scrollIntoView(evidence); });
    on(Command::ShowReport, [expects] { scrollIntoView(expects); });
    connect(&context.workspace.codeLanguage, &CodeLanguage::changed, this, [this] { refresh(); });
    connect(&context.workspace.model, &ModelInUse::changed, this, [this] { refresh(); });
    context.follow(this, [this] { refresh(); });
}

void ModelPage::refresh() {
    const Workspace& workspace = m_context.workspace;
    if (workspace.navigation.page() != PageId::Model)
        return;
    const QString& loadingName = workspace.model.loadingName();
    const bool isKnown = loadingName.isEmpty() && workspace.model.get();
    m_details->setVisible(isKnown);
    m_headerRow->setAvailable(m_browse, isKnown && isAvailable(Needs::Checkpoint, workspace));
    if (isKnown)
        return present(*workspace.model.get());
    m_name->setPlainText(loadingName);
    m_head->say(Tone::Neutral,
                {"Model", "Finding out what input it expects...", "It may be run on a few photos. Esc cancels."});
}

void ModelPage::present(const Model& model) {
    m_name->setPlainText(qs(model.name));
    m_head->say(model.values.confidence >= kSureOfModel ? Tone::Neutral : Tone::Unchecked, verdictOf(model));
    clear(m_facts->layout());
    for (const Remark& remark : remarksOf(model))
        m_facts->layout()->addWidget(factRow(remark));
    clear(m_evidence->layout());
    for (const std::string& sentence : model.evidence)
        m_evidence->layout()->addWidget(new MarkedLine(Tone::Neutral, qs(sentence)));
    const Dialect dialect = m_context.workspace.codeLanguage.of(m_context.workspace.navigation.current());
    const QString code = qs(preprocessingCode(model, dialect));
    m_code->set({tr("Preprocessing"), tr("This makes its input from an image."), code, qs(titleOf(dialect))}, true);
    m_code->setVisible(!code.isEmpty());
    m_next->setPlainText(m_context.workspace.documents.all().empty()
                             ? tr("Drop a tensor to check it against this model.")
                             : tr("Every open tensor is checked against this model."));
}

} // namespace ti::ui
