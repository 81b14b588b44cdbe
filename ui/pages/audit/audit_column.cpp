#include "ui/pages/audit/audit_column.hpp"

#include "core/base/english.hpp"
#include "core/report/audit/audit_text.hpp"
#include "ui/jobs/qt_text.hpp"
#include "ui/widgets/layout/boxes.hpp"

namespace ti::ui {

AuditColumn::AuditColumn(Context context, AuditModel& model)
    : m_context(context), m_model(model), m_fix(named("fix", new CodeBox(context, Command::CopyFix))),
      m_copyFiles(new Button(context.commands[Command::CopyFiles], {})),
      m_selection(widgetWith(
          column({widgetWith(row({m_copyFiles, nullptr})), named("auditPreview", m_preview),
                  named("auditCase", m_place), widgetWith(row({named("openFile", m_open), nullptr})), divider()}))),
      m_checks(named("checks", widgetWith(column({}, 2)))) {
    m_preview->setFixedHeight(27 * kUnit);
    m_open->describe(tr("Opens it on its own page (Enter). Esc there comes back."));
    m_normalizationCode->setAccessibleName(tr("The mean and std"));
    auto* copy = new Button(context.commands[Command::CopyNormalization], tr("Copy"), Button::Look::Link);
    m_normalization = widgetWith(column({divider(), widgetWith(row({m_normalizationTitle, nullptr, copy})),
                                         named("normalization", m_normalizationCode)},
                                        kUnit / 2));
    setLayout(
        row({scrolling(column({named("verdict", m_head), m_fix, m_selection, m_checks, m_normalization, nullptr}))}));

    context.commands.on(Command::CopyFix, this, [this] {
        if (m_fix->isVisible())
            m_fix->copy(m_context.workspace);
    });
    connect(m_open, &Button::clicked, this, [this] { m_model.open(m_model.selected()); });
    connect(&model, &AuditModel::shownChanged, this, [this] { presentVerdict(); });
    connect(&model, &AuditModel::selectionChanged, this, [this] { presentSelection(); });
    connect(&model, &AuditModel::previewChanged, this, [this] {
        m_preview->setVisible(m_model.preview().draw != nullptr);
        m_preview->setScene(m_model.preview());
    });
    presentVerdict();
    presentSelection();
}

void AuditColumn::presentVerdict() {
    const Audit* audit = m_model.audit();
    const QString& problem = m_context.workspace.audit.problem();
    clear(m_checks->layout());
    m_fix->setVisible(audit != nullptr &&
                      (m_model.finding() != nullptr || (audit->isComplete && audit->leading() == nullptr)));
    m_normalization->setVisible(audit != nullptr && audit->isComplete && !normalizationCode(*audit).empty());
    if (audit == nullptr && problem.isEmpty())
        return m_head->say(Tone::Neutral, {"No verdict yet", "Reading the labels...", "Esc cancels."});
    const VerdictWords stopped{"Not audited", "The audit did not finish", problem.toStdString() + "\nF5 tries again."};
    if (audit == nullptr)
        return m_head->say(Tone::Unchecked, stopped);

    if (const Finding* finding = m_model.finding()) {
        m_head->say(toneOf(*finding), verdictOf(*finding, *audit));
        m_fix->set({tr("Fix"), qs(finding->fix.text)}, false);
    } else if (!problem.isEmpty()) {
        m_head->say(Tone::Unchecked, stopped);
    } else if (audit->leading() != nullptr) {
        // The worst finding's words would read as if they were about the image below them.
        const Index raised = std::ranges::count_if(audit->findings, &Finding::isRaised);
        m_head->say(toneOf(audit->outcome()), {std::string(nameOf(audit->outcome())),
                                               "The dataset has " + counted(raised, "finding"), "N shows the worst."});
    } else {
        m_head->say(audit->isComplete ? toneOf(audit->outcome()) : Tone::Neutral, verdictOf(*audit));
        m_fix->set({tr("Next step"), qs(audit->action.text)}, false);
    }
    const bool removes = m_model.finding() != nullptr && audit->groupOf(*m_model.finding()).suggestsRemoval;
    m_copyFiles->setText(removes ? tr("Copy the files to remove") : tr("Copy the list of files"));
    m_copyFiles->setLook(removes && m_model.finding()->isRaised() ? Button::Look::Primary : Button::Look::Chip);
    for (const CheckLine& line : checklistOf(*audit))
        m_checks->layout()->addWidget(new MarkedLine(toneOf(line.status), qs(line.text)));
    m_normalizationTitle->setPlainText(tr("For Normalize, from %1").arg(qs(audit->dataset->firstSplit().name)));
    m_normalizationCode->setCode(qs(normalizationCode(*audit)));
}

void AuditColumn::presentSelection() {
    m_selection->setVisible(m_model.selected() >= 0);
    if (m_model.selected() < 0)
        return;
    const AuditCase found = m_model.caseAt(m_model.selected());
    m_place->setPlainText(qs(caseText(found, *m_model.audit()->dataset)));
    m_open->setVisible(found.item != AuditCase::kNone);
    m_open->setText(found.original == AuditCase::kNone ? tr("Open") : tr("Compare the two"));
}

} // namespace ti::ui
