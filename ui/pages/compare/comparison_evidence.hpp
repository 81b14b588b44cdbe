#pragma once

#include "ui/pages/compare/compare_model.hpp"
#include "ui/widgets/text/code_view.hpp"
#include "ui/widgets/text/marked_line.hpp"

#include <QGridLayout>
#include <QLineEdit>

namespace ti::ui {

/// The evidence for a comparison: each cause in full, the metrics with their tolerance, and both report blocks.
class ComparisonEvidence : public QWidget {
public:
    ComparisonEvidence(Workspace& workspace, CompareModel& model);

private:
    void applyTolerance();
    void refresh();

    Workspace& m_workspace;
    CompareModel& m_model;
    Label* m_messages = new Label({}, TextStyle::Body, TextColour::Quiet);
    QGridLayout* m_metrics = new QGridLayout;
    QLineEdit* m_absolute = new QLineEdit;
    QLineEdit* m_relative = new QLineEdit;
    std::array<MarkedLine*, 2> m_verdicts{new MarkedLine, new MarkedLine};
    std::array<CodeView*, 2> m_blocks{new CodeView(CodeView::Colouring::None), new CodeView(CodeView::Colouring::None)};
};

} // namespace ti::ui
