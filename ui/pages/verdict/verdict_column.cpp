#include "ui/pages/verdict/verdict_column.hpp"

#include "ui/jobs/qt_text.hpp"
#include "ui/state/availability.hpp"
#include "ui/widgets/layout/boxes.hpp"

namespace ti::ui {

QWidget* sectionHead(const QString& title, QWidget* link) {
    return widgetWith(column(
        {divider(),
         widgetWith(row({new Label(title, TextStyle::Heading, TextColour::Quiet, Label::Fit::Line), nullptr, link}))},
        kUnit / 2));
}

VerdictColumn::VerdictColumn(Context context, QWidget* below)
    : m_context(context), m_adjust(new Button(context.commands[Command::AdjustDump], tr("Adjust..."))),
      m_notice(named("notice", new Banner(m_adjust))), m_fix(new CodeBox(context, Command::CopyFix)),
      m_problems(widgetWith(column({}, 2))), m_checks(widgetWith(column({}, 2))), m_rules(widgetWith(column({}, 2))) {
    const auto link = [&](Command command, const QString& text) {
        return new Button(context.commands[command], text, Button::Look::Link);
    };
    const auto makeEvidence = [this] {
        m_evidence = named("evidence", widgetWith(column({}, kUnit / 2)));
        fill(*m_evidence->layout(), m_model.evidence);
        return m_evidence;
    };
    m_evidenceFold = new Fold(tr("Evidence"), makeEvidence, m_show);
    m_block->setAccessibleName(tr("Report block"));
    m_contract =
        widgetWith(column({sectionHead(tr("Contract"), link(Command::EditContract, tr("Edit..."))), m_rules}, 0));
    QWidget* copyReport = link(Command::CopyReport, tr("Copy"));
    QWidget* report = widgetWith(column({sectionHead(tr("Report"), copyReport), named("block", m_block)}, 0));
    m_scanned = widgetWith(column({m_evidenceFold, m_fix, m_problems, m_checks, report, m_contract}));
    QVBoxLayout* parts = column({m_notice, named("verdict", m_head), m_scanned, nullptr});
    m_scanned->layout()->addWidget(below);
    setLayout(row({scrolling(parts)}));

    connect(m_show, &Button::clicked, this, [this] {
        // The line is copied, because showing it may rebuild the model.
        if (m_document && m_model.worst)
            VerdictModel::Line(*m_model.worst).show(*m_document);
    });
    connect(&context.workspace.codeLanguage, &CodeLanguage::changed, this, [this] { refresh(); });
    connect(&context.workspace.contract, &ContractInUse::changed, this, [this] { refresh(); });
    connect(&context.workspace.navigation, &Navigation::viewChanged, this, [this] {
        if (m_document && leadingFindingOf(*m_document) != m_leading)
            refresh();
    });
    context.commands.on(Command::ShowReport, this, [this, report] {
        if (report->isVisible())
            scrollIntoView(report);
    });
    context.commands.on(Command::Evidence, this, [this] {
        if (isVisible())
            m_evidenceFold->setOpen(!m_evidenceFold->isOpen());
    });
    context.commands.on(Command::CopyFix, this, [this] {
        if (m_fix->isVisible())
            m_fix->copy(m_context.workspace);
    });
}

void VerdictColumn::present(Document* document) {
    m_document = document;
    refresh();
}

void VerdictColumn::fill(QLayout& list, const std::vector<VerdictModel::Line>& lines) {
    clear(&list);
    for (const VerdictModel::Line& line : lines) {
        auto* shown = new MarkedLine;
        shown->set(line.tone, line.text, line.detail);
        shown->setObjectName(line.name);
        shown->setToolTip(plainToolTip(line.show ? tr("Show where (%1)").arg(line.name) : QString()));
        if (line.show)
            shown->setOnClick([this, show = line.show] {
                if (m_document)
                    show(*m_document);
            });
        list.addWidget(shown);
    }
}

void VerdictColumn::refresh() {
    const Workspace& workspace = m_context.workspace;
    m_leading = m_document ? leadingFindingOf(*m_document) : nullptr;
    m_model = VerdictModel::of(m_document, workspace.contract.name());
    m_head->say(m_model.tone, m_model.words);
    m_notice->hide();
    if (m_model.notice)
        m_notice->say(m_model.notice->tone, m_model.notice->text, m_model.notice->detail);
    m_adjust->setVisible(m_document == workspace.navigation.current() && isAvailable(Needs::Dump, workspace));
    m_scanned->setVisible(!m_model.block.isEmpty());
    if (m_model.block.isEmpty())
        return;

    const VerdictModel::Line worst = m_model.worst.value_or(VerdictModel::Line{});
    m_head->setToolTip(plainToolTip(worst.name));
    m_show->setVisible(static_cast<bool>(worst.show));
    m_show->setText(worst.text);
    m_show->setObjectName(worst.name);
    const Action& action = *m_model.action;
    const Dialect dialect = workspace.codeLanguage.of(m_document);
    m_fix->set({m_model.tone == Tone::Fault ? tr("Fix") : tr("Next step"), qs(action.text),
                qs(action.pipeline.code(dialect)), qs(titleOf(dialect))},
               m_model.tone != Tone::Good);
    m_block->setCode(m_model.block);
    fill(*m_problems->layout(), m_model.problems);
    m_problems->setVisible(!m_model.problems.empty());
    fill(*m_checks->layout(), m_model.checks);
    if (m_evidence != nullptr)
        fill(*m_evidence->layout(), m_model.evidence);
    for (const std::string& note :
         workspace.contract.get() ? workspace.contract.get()->notes : std::vector<std::string>())
        m_model.otherRules.push_back({Tone::Neutral, qs(note)});
    fill(*m_rules->layout(), m_model.otherRules);
    m_contract->setVisible(!m_model.otherRules.empty());
}

} // namespace ti::ui
