#pragma once

#include "ui/pages/page.hpp"
#include "ui/pages/verdict/code_box.hpp"
#include "ui/widgets/layout/tool_row.hpp"
#include "ui/widgets/text/verdict_head.hpp"

namespace ti::ui {

/// A model alone: what it expects, the evidence, and the code that prepares an image for it.
class ModelPage : public Page {
public:
    explicit ModelPage(Context context);

private:
    void refresh();
    void present(const Model& model);

    Context m_context;
    Label* m_name = new Label({}, TextStyle::Title, TextColour::Text, Label::Fit::Elide);
    Button* m_browse;
    ToolRow* m_headerRow;
    VerdictHead* m_head = new VerdictHead;
    QWidget* m_facts;
    QWidget* m_evidence;
    CodeBox* m_code;
    Label* m_next = new Label({}, TextStyle::Body, TextColour::Quiet);
    QWidget* m_details; ///< Holds the widgets that are hidden until the model has loaded.
};

} // namespace ti::ui
