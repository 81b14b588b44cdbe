#include "ui/pages/trace/trace_column.hpp"

#include "core/report/inspection_text.hpp"
#include "ui/jobs/qt_text.hpp"
#include "ui/pages/verdict/verdict_column.hpp"
#include "ui/widgets/layout/boxes.hpp"

namespace ti::ui {

TraceColumn::TraceColumn(Context context, TraceModel& model)
    : m_context(context), m_model(model), m_fix(named("fix", new CodeBox(context, Command::CopyFix))),
      m_links(named("problems", widgetWith(column({}, 2)))), m_checks(named("checks", widgetWith(column({}, 2)))) {
    m_evidenceFold = new Fold(tr("Evidence"), [this] {
        m_evidence = named("evidence", widgetWith(column({}, kUnit / 2)));
        presentEvidence();
        return m_evidence;
    });
    auto* copy = new Button(context.commands[Command::CopyReport], tr("Copy the trace"), Button::Look::Link);
    m_block->setAccessibleName(tr("Report block"));
    m_report = widgetWith(column({sectionHead(tr("Report"), copy), named("block", m_block)}, 0));
    setLayout(row({scrolling(
        column({named("verdict", m_head), named("step", m_step), named("source", m_sources[0]),
                named("sourceB", m_sources[1]), m_fix, m_links, m_checks, m_evidenceFold, m_report, nullptr}))}));
    const auto on = [this](Command command, QWidget* part, const std::function<void()>& act) {
        m_context.commands.on(command, this, [part, act] {
            if (part->isVisible())
                act();
        });
    };
    on(Command::CopyFix, m_fix, [this] { m_fix->copy(m_context.workspace); });
    on(Command::Evidence, m_evidenceFold, [this] { m_evidenceFold->setOpen(!m_evidenceFold->isOpen()); });
    on(Command::ShowReport, m_report, [this] { scrollIntoView(m_report); });
    connect(&model, &TraceModel::choiceChanged, this, [this] { refresh(); });
    connect(&context.workspace.traces, &OpenTraces::changed, this, [this] { refresh(); });
    refresh();
}

void TraceColumn::addLink(Tone tone, const QString& text, const std::function<void()>& follow) {
    auto* line = new MarkedLine(tone, text);
    // Later, since following it makes these lines anew.
    line->setOnClick([this, follow] { QMetaObject::invokeMethod(this, follow, Qt::QueuedConnection); });
    m_links->layout()->addWidget(line);
    m_links->show();
}

void TraceColumn::presentChecks(const std::vector<CheckLine>& lines) {
    for (const CheckLine& line : lines)
        m_checks->layout()->addWidget(new MarkedLine(toneOf(line.status), qs(line.text)));
}

void TraceColumn::presentEvidence() {
    if (m_evidence == nullptr || m_model.strips().empty())
        return;
    clear(m_evidence->layout());
    const TraceModel::Strip& strip = m_model.strips().back();
    for (const std::string& sentence : evidenceOf(*strip.traced.trace, strip.step()))
        m_evidence->layout()->addWidget(new MarkedLine(Tone::Neutral, qs(sentence)));
}

void TraceColumn::presentStep(const Trace& trace, Index number) {
    const Step& step = trace.steps[number];
    const std::vector<Finding> findings = trace.findingsAt(step);
    const Tone tone = findings.empty() ? Tone::Neutral : toneOf(findings.front());
    const VerdictWords words = verdictOf(trace, number);
    // With nothing wrong anywhere, that is the answer, whichever step is being looked at.
    if (trace.firstProblem()) {
        m_head->say(tone, words);
    } else {
        m_head->say(trace.recording.ending ? Tone::Unchecked : toneOf(trace.outcome()), verdictOf(trace));
        m_step->set(Tone::Neutral, qs(words.title), qs(words.detail));
        m_step->show();
    }
    m_sources[0]->set(qs(siteText(step.place())), step.place(), tone);
    m_sources[0]->show();
    if (!findings.empty()) {
        const LineFix fix = fixOf(trace, findings.front());
        m_fix->set({findings.front().isFault() ? tr("Fix") : tr("Next step"), qs(fix.text), qs(fix.code)}, true);
        m_fix->show();
    }
    for (const Index other : distinctProblemSteps(trace)) {
        const Step& blamed = trace.steps[other];
        const bool isShown = blamed.place().isAt(step.place()) && blamed.name == step.name && !findings.empty();
        const std::vector<Finding> caused = trace.findingsAt(blamed);
        for (const Finding& finding : std::span(caused).subspan(isShown ? 1 : 0))
            addLink(toneOf(finding), qs(verdictOf(trace, finding).title + "."),
                    [this, other] { m_model.showStep(other); });
    }
    presentChecks(checklistOf(trace));
    m_evidenceFold->show();
    presentEvidence();
    m_report->setVisible(step.anyInspection() != nullptr);
    if (step.anyInspection())
        m_block->setCode(qs(blockText(*step.anyInspection())).trimmed());
}

void TraceColumn::presentPair(const TracePair& pair) {
    const Divergence* shown = m_model.divergence();
    m_head->say(toneOf(pair.outcome()), shown != nullptr ? verdictOf(*shown, pair) : verdictOf(pair));
    for (const std::size_t side : {0, 1}) {
        const TraceModel::Strip& strip = m_model.strips()[side];
        const bool parts = shown != nullptr && strip.number() == (side == 0 ? shown->stepOfA : shown->stepOfB);
        const Site& place = strip.step().place();
        m_sources[side]->set((side == 0 ? "A: " : "B: ") + qs(siteText(place)), place,
                             parts ? Tone::Suspect : Tone::Neutral);
        m_sources[side]->show();
    }
    const std::vector<Divergence>& all = pair.comparison.divergences;
    for (std::size_t number = 0; number < all.size(); ++number)
        if (&all[number] != shown)
            addLink(Tone::Suspect, qs(verdictOf(all[number], pair).title + "."),
                    [this, number] { m_model.showDivergence(number); });
    presentChecks(checklistOf(pair));
}

void TraceColumn::refresh() {
    clear(m_links->layout());
    clear(m_checks->layout());
    for (QWidget* part :
         std::initializer_list<QWidget*>{m_step, m_sources[0], m_sources[1], m_fix, m_links, m_evidenceFold, m_report})
        part->hide();
    const OpenTraces& traces = m_context.workspace.traces;
    if (m_model.isPair() && traces.compared()) {
        presentPair(traces.compared()->pair());
    } else if (m_model.strips().size() == 1) {
        presentStep(*m_model.strips()[0].traced.trace, m_model.strips()[0].number());
    } else if (traces.trace() != nullptr && traces.reference() == nullptr) {
        m_head->say(Tone::Unchecked, verdictOf(*traces.trace()));
        presentChecks(checklistOf(*traces.trace()));
    } else {
        m_head->say(Tone::Neutral, {"No verdict yet", "Explaining each step...", "Nothing is run. Esc cancels."});
    }
}

} // namespace ti::ui
