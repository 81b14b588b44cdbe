#pragma once

#include "ui/pages/verdict/advice.hpp"
#include "ui/state/context.hpp"
#include "ui/widgets/controls/button.hpp"
#include "ui/widgets/text/code_view.hpp"
#include "ui/widgets/text/label.hpp"

namespace ti::ui {

/// What to do in words, over its code in a chosen language, with a Copy button.
class CodeBox : public QWidget {
public:
    /// The button triggers `copy`.
    CodeBox(Context context, Command copy);

    /// `urgent` makes Copy the page's main button.
    void set(const Advice& advice, bool urgent);
    /// Copies the code, or the advice if there is no code.
    void copy(Workspace& workspace) const;
    [[nodiscard]] QString code() const { return m_code->toPlainText(); }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Label* m_title = new Label({}, TextStyle::Strong, TextColour::Text, Label::Fit::Line);
    Label* m_text = new Label;
    Button* m_dialect = new Button({}, Button::Look::Link);
    Button* m_copy;
    CodeView* m_code = new CodeView(CodeView::Colouring::Code);
    QWidget* m_lower;
};

} // namespace ti::ui
