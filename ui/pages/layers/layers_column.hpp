#pragma once

#include "ui/pages/layers/layers_model.hpp"
#include "ui/pages/verdict/code_box.hpp"
#include "ui/widgets/text/verdict_head.hpp"

namespace ti::ui {

/// The verdict on two models, its fix, and how their answers compare.
class LayersColumn : public QWidget {
public:
    LayersColumn(Context context, const LayersModel& model);

private:
    void refresh();
    void presentAnswers(const ModelComparison& comparison);
    void presentInput();

    Context m_context;
    const LayersModel& m_model;
    VerdictHead* m_head = new VerdictHead;
    CodeBox* m_fix;
    Label* m_agreement = new Label({}, TextStyle::Heading, TextColour::Quiet);
    QLabel* m_input = new QLabel;
    Label* m_predictions = new Label;
    QWidget* m_answers;
    QWidget* m_checks;
};

} // namespace ti::ui
