#pragma once

#include "ui/pages/audit/audit_model.hpp"
#include "ui/pages/verdict/code_box.hpp"
#include "ui/widgets/images/canvas.hpp"
#include "ui/widgets/text/verdict_head.hpp"

namespace ti::ui {

/// The chosen finding or the whole verdict, the selected image with its labels, and the dataset's figures.
class AuditColumn : public QWidget {
public:
    AuditColumn(Context context, AuditModel& model);

private:
    void presentVerdict();
    void presentSelection();

    Context m_context;
    AuditModel& m_model;
    VerdictHead* m_head = new VerdictHead;
    CodeBox* m_fix;
    Button* m_copyFiles;
    Canvas* m_preview = new Canvas;
    Label* m_place = new Label;
    Button* m_open = new Button({}, Button::Look::Link);
    QWidget* m_selection;
    QWidget* m_checks;
    Label* m_normalizationTitle = new Label({}, TextStyle::Heading, TextColour::Quiet, Label::Fit::Elide);
    CodeView* m_normalizationCode = new CodeView(CodeView::Colouring::Code);
    QWidget* m_normalization;
};

} // namespace ti::ui
