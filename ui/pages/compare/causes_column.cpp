#include "ui/pages/compare/causes_column.hpp"

#include "core/base/strings.hpp"
#include "core/report/check_text.hpp"
#include "core/report/comparison_summary.hpp"
#include "core/report/comparison_text.hpp"
#include "ui/jobs/qt_text.hpp"
#include "ui/pages/compare/comparison_evidence.hpp"
#include "ui/pages/compare/entries_list.hpp"
#include "ui/pages/verdict/verdict_column.hpp"
#include "ui/widgets/layout/boxes.hpp"

namespace ti::ui {

CausesColumn::CausesColumn(Context context, CompareModel& model)
    : m_context(context), m_model(model), m_mismatches(widgetWith(column({}, 2))), m_chain(widgetWith(column({}, 0))),
      m_chainHead(sectionHead(tr("From A to B"),
                              new Button(context.commands[Command::UndoAll], tr("Undo all"), Button::Look::Link))),
      m_fix(new CodeBox(context, Command::CopyFix)),
      m_pipeline(named("pipeline", new CodeBox(context, Command::CopyPipeline))) {
    auto* evidence = new Fold(tr("Evidence, metrics and both reports"),
                              [context, &model] { return new ComparisonEvidence(context.workspace, model); });
    m_compared = widgetWith(column({m_mismatches, m_chainHead, named("chain", m_chain), m_fix, m_pipeline, evidence}));
    setLayout(row({scrolling(
        column({named("entries", new EntriesList(model)), named("summary", m_head), m_compared, nullptr}))}));
    connectCommands(evidence);
    connect(&model, &CompareModel::resultChanged, this, [this] { refresh(); });
    connect(&model, &CompareModel::viewChanged, this, [this] {
        const std::vector<CompareModel::Step> steps = m_model.steps();
        for (std::size_t at = 0; at < std::min(steps.size(), m_steps.size()); ++at)
            m_steps[at]->setUndone(steps[at].undone);
    });
    refresh();
}

void CausesColumn::copy(const std::string& code, const QString& otherwise) const {
    if (code.empty())
        emit m_context.workspace.notifications.statusMessage(otherwise);
    else
        m_context.workspace.notifications.copy(qs(code).trimmed(), tr("the code"));
}

void CausesColumn::connectCommands(Fold* evidence) {
    const auto on = [this](Command command, const std::function<void()>& act) {
        m_context.commands.on(command, this, [this, act] {
            if (m_model.result() != nullptr)
                act();
        });
    };
    on(Command::UndoNext, [this] { m_model.undoNext(); });
    on(Command::UndoAll, [this] { m_model.undoAllOrNone(); });
    on(Command::NextDiffering, [this] { m_model.showNextDiffering(); });
    on(Command::Evidence, [evidence] { evidence->setOpen(!evidence->isOpen()); });
    on(Command::ShowReport, [evidence] {
        evidence->setOpen(true);
        QMetaObject::invokeMethod(
            evidence, [evidence] { scrollIntoView(evidence->findChild<QWidget*>("reports")); }, Qt::QueuedConnection);
    });
    on(Command::CopyFix, [this] { m_fix->copy(m_context.workspace); });
    on(Command::CopyWholeFix,
       [this] { copy(fixText(*m_model.result(), m_model.dialect()), tr("No cause can be undone by code.")); });
    on(Command::CopyPipeline, [this] {
        copy(pipelineText(*m_model.result(), m_model.dialect()),
             tr("A pipeline is recovered only from an image file as A."));
    });
}

void CausesColumn::presentWaiting() {
    const QString problem = m_model.documentPair() != nullptr ? m_model.documentPair()->problem() : QString();
    if (problem.isEmpty())
        m_head->say(Tone::Neutral, {"No verdict yet", "Comparing...", ""});
    else
        m_head->say(Tone::Unchecked, {"No verdict", "They could not be compared", problem.toStdString()});
}

void CausesColumn::refresh() {
    const Comparison* result = m_model.result();
    m_compared->setVisible(result != nullptr);
    m_steps.clear();
    clear(m_chain->layout());
    if (result == nullptr)
        return presentWaiting();
    m_head->say(toneOf(result->outcome()), verdictOf(*result));
    clear(m_mismatches->layout());
    for (const Finding& broken : result->b->findings) {
        if (!broken.isMismatch())
            continue;
        const QString text = broken.source == EvidenceSource::Model
                                 ? tr("B does not fit the model: %1").arg(qs(broken.title))
                                 : tr("B is not as expected: %1").arg(qs(mismatchText(broken)));
        m_mismatches->layout()->addWidget(new MarkedLine(toneOf(broken), text));
    }
    for (const std::string& line : unmatchedLinesOf(*result))
        m_mismatches->layout()->addWidget(new MarkedLine(Tone::Neutral, qs(capitalized(line))));
    m_mismatches->setVisible(m_mismatches->layout()->count() > 0);
    const std::vector<CompareModel::Step> steps = m_model.steps();
    for (const CompareModel::Step& step : steps) {
        const auto undo = [this, id = step.id](bool undone) { m_model.setUndone(id, undone); };
        m_steps.push_back(new ChainStep(static_cast<int>(m_steps.size()) + 1, step, &step == &steps.back(), undo));
        m_chain->layout()->addWidget(m_steps.back());
    }
    for (QWidget* part : {m_chainHead, m_chain})
        part->setVisible(!steps.empty());
    m_fix->set(m_model.mainCode(), result->differs());
    m_pipeline->setVisible(result->pipeline && !m_model.mainCodeIsPipeline());
    m_pipeline->set(m_model.pipelineCode(tr("This makes B from the image.")), false);
}

} // namespace ti::ui
