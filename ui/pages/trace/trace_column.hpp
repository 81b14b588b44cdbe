#pragma once

#include "ui/pages/trace/source_box.hpp"
#include "ui/pages/trace/trace_model.hpp"
#include "ui/pages/verdict/code_box.hpp"
#include "ui/widgets/layout/fold.hpp"
#include "ui/widgets/text/verdict_head.hpp"

namespace ti::ui {

/// The verdict on the chosen step, its source and its fix, then what was checked and its report block.
class TraceColumn : public QWidget {
public:
    TraceColumn(Context context, TraceModel& model);

private:
    void addLink(Tone tone, const QString& text, const std::function<void()>& follow);
    void presentChecks(const std::vector<CheckLine>& lines);
    void presentEvidence();
    void presentStep(const Trace& trace, Index number);
    void presentPair(const TracePair& pair);
    void refresh();

    Context m_context;
    TraceModel& m_model;
    VerdictHead* m_head = new VerdictHead;
    MarkedLine* m_step = new MarkedLine(Tone::Neutral, {}, TextStyle::Strong);
    std::array<SourceBox*, 2> m_sources{new SourceBox, new SourceBox};
    CodeBox* m_fix;
    QWidget* m_links;
    QWidget* m_checks;
    QWidget* m_evidence = nullptr;
    Fold* m_evidenceFold;
    CodeView* m_block = new CodeView(CodeView::Colouring::None);
    QWidget* m_report;
};

} // namespace ti::ui
