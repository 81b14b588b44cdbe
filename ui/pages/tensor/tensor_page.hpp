#pragma once

#include "ui/pages/page.hpp"
#include "ui/pages/reading/reading_chips.hpp"
#include "ui/pages/tensor/model/tensor_model.hpp"
#include "ui/pages/verdict/verdict_column.hpp"

namespace ti::ui {

/// One tensor: its image and histograms, beside the verdict.
class TensorPage : public Page {
public:
    explicit TensorPage(Context context);

    bool stepBack() override;

private:
    void connectCommands(Fold* expectations);
    void refresh();

    Context m_context;
    TensorModel m_model;
    ReadingsDrawer* m_drawer;
    ReadingChips m_chips;
    Label* m_name = new Label({}, TextStyle::Title, TextColour::Text, Label::Fit::Elide);
    Button* m_dtype = new Button;
    Button* m_toAudit;
    Button* m_kind;
    ToolRow* m_headerRow;
    VerdictColumn* m_verdict;
    std::weak_ptr<const Tensor> m_presented;
};

} // namespace ti::ui
