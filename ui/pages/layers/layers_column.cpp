#include "ui/pages/layers/layers_column.hpp"

#include "core/report/layers/layers_text.hpp"
#include "core/report/model_text.hpp"
#include "ui/jobs/qt_text.hpp"
#include "ui/widgets/layout/boxes.hpp"

namespace ti::ui {

LayersColumn::LayersColumn(Context context, const LayersModel& model)
    : m_context(context), m_model(model), m_fix(named("fix", new CodeBox(context, Command::CopyFix))),
      m_answers(named("answers", widgetWith(column(
                                     {divider(), m_agreement, widgetWith(row({m_input, m_predictions})), divider()})))),
      m_checks(named("checks", widgetWith(column({}, 2)))) {
    m_input->setAccessibleName(tr("The input"));
    m_input->setAlignment(Qt::AlignTop);
    m_input->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    setLayout(row({scrolling(column({named("verdict", m_head), m_fix, m_answers, m_checks, nullptr}))}));
    context.commands.on(Command::CopyFix, this, [this] {
        if (m_fix->isVisible())
            m_fix->copy(m_context.workspace);
    });
    connect(&model, &LayersModel::comparisonChanged, this, [this] { refresh(); });
    connect(&model, &LayersModel::inputImageChanged, this, [this] { presentInput(); });
    refresh();
}

void LayersColumn::presentInput() {
    constexpr int kSide = 11 * kUnit;
    QPixmap image;
    if (const QImage& input = m_model.inputImage(); !input.isNull())
        image = QPixmap::fromImage(
            input.scaled(QSize(kSide, kSide) * devicePixelRatio(), Qt::KeepAspectRatio, Qt::SmoothTransformation));
    image.setDevicePixelRatio(devicePixelRatio());
    m_input->setPixmap(image);
}

void LayersColumn::presentAnswers(const ModelComparison& comparison) {
    const std::string agreement = agreementText(comparison);
    if (agreement.empty())
        return;
    const Predictions& shown = comparison.answers.value().shown;
    constexpr std::size_t kMostClasses = 2;
    m_agreement->setPlainText(tr("Answers: %1").arg(qs(agreement)));
    m_predictions->setPlainText(tr("A: %1\nB: %2")
                                    .arg(qs(predictionText(shown.first.value(), shown, kMostClasses)),
                                         qs(predictionText(shown.second.value(), shown, kMostClasses))));
    presentInput();
    m_answers->show();
}

void LayersColumn::refresh() {
    clear(m_checks->layout());
    m_fix->hide();
    m_answers->hide();
    if (const QString& problem = m_context.workspace.modelPair.problem(); !problem.isEmpty())
        return m_head->say(Tone::Unchecked, {"Not compared", "The layers could not be compared",
                                             problem.toStdString() + "\nF5 tries again."});
    const ModelComparison* comparison = m_model.comparison();
    if (comparison == nullptr)
        return m_head->say(Tone::Neutral, {"No verdict yet", "Comparing the layers...", "Esc cancels."});
    m_head->say(toneOf(comparison->outcome()), verdictOf(*comparison));
    const NextStep next = nextStepOf(*comparison);
    m_fix->set({comparison->diverging ? tr("Fix") : tr("Next step"), qs(next.text), qs(next.code)},
               comparison->diverging.has_value());
    m_fix->show();
    presentAnswers(*comparison);
    for (const CheckLine& line : checklistOf(*comparison))
        m_checks->layout()->addWidget(new MarkedLine(toneOf(line.status), qs(line.text)));
}

} // namespace ti::ui
