#include "ui/pages/compare/comparison_evidence.hpp"

#include "core/base/number_text.hpp"
#include "core/report/comparison_text.hpp"
#include "core/report/inspection_text.hpp"
#include "core/report/verdict.hpp"
#include "ui/jobs/qt_text.hpp"
#include "ui/widgets/layout/boxes.hpp"

namespace ti::ui {

ComparisonEvidence::ComparisonEvidence(Workspace& workspace, CompareModel& model)
    : m_workspace(workspace), m_model(model) {
    const auto title = [](const QString& text) {
        return new Label(text, TextStyle::Small, TextColour::Quiet, Label::Fit::Line);
    };
    m_metrics->setContentsMargins(0, 0, 0, 0);
    m_metrics->setVerticalSpacing(2);
    m_absolute->setAccessibleName(tr("Absolute tolerance"));
    m_relative->setAccessibleName(tr("Relative tolerance"));
    for (QLineEdit* field : {m_absolute, m_relative})
        connect(field, &QLineEdit::returnPressed, this, [this] { applyTolerance(); });
    for (CodeView* block : m_blocks)
        block->setAccessibleName(tr("Report block"));
    setLayout(column(
        {m_messages, named("metrics", widgetWith(m_metrics)),
         widgetWith(row({title("atol"), named("atol", m_absolute), title("rtol"), m_relative})), divider(),
         named("reports", widgetWith(column({m_verdicts[0], m_blocks[0], divider(), m_verdicts[1], m_blocks[1]})))}));
    connect(&model, &CompareModel::resultChanged, this, [this] { refresh(); });
    refresh();
}

void ComparisonEvidence::applyTolerance() {
    const double absolute = parseNumber(m_absolute->text().toStdString()).value_or(-1);
    const double relative = parseNumber(m_relative->text().toStdString()).value_or(-1);
    if (absolute >= 0 && relative >= 0)
        m_model.documentPair()->setTolerance({absolute, relative});
    else
        emit m_workspace.notifications.rejected(tr("A tolerance is a number of 0 or more, such as 1e-5."));
    window()->setFocus();
}

void ComparisonEvidence::refresh() {
    const Comparison* result = m_model.result();
    if (result == nullptr)
        return;
    QStringList messages;
    for (const CompareModel::Step& step : m_model.steps())
        messages << QString("%1. %2").arg(messages.size() + 1).arg(step.message);
    if (!result->after)
        messages << tr("The shapes differ, and no cause lines them up.");
    m_messages->say(messages.join('\n'));

    clear(m_metrics);
    std::vector<MetricRow> rows = result->after ? metricRows(*result) : std::vector<MetricRow>();
    if (!rows.empty())
        rows.insert(rows.begin(), {"", "before", "after"});
    for (int at = 0; at < std::ssize(rows); ++at) {
        m_metrics->addWidget(new Label(qs(rows[at].name), TextStyle::Small, TextColour::Quiet, Label::Fit::Line), at, 0,
                             Qt::AlignTop);
        for (const int column : {1, 2}) {
            const QString text = qs(column == 1 ? rows[at].before : rows[at].after);
            const TextColour colour = at == 0 ? TextColour::Quiet : TextColour::Text;
            m_metrics->addWidget(new Label(text, TextStyle::Small, colour), at, column);
            m_metrics->setColumnStretch(column, 1);
        }
    }
    m_absolute->setText(QString::number(result->tolerance.absolute));
    m_relative->setText(QString::number(result->tolerance.relative));

    const std::array sides{result->a, result->b};
    for (const int at : {0, 1}) {
        m_verdicts[at]->set(toneOf(sides[at]->outcome()),
                            QString(at == 0 ? "A: " : "B: ") + qs(verdictOf(*sides[at]).title));
        m_blocks[at]->setCode(qs(blockText(*sides[at], kMostColourChannels)).trimmed());
        m_blocks[at]->markLinesUnlike(qs(blockText(*sides[1 - at], kMostColourChannels)));
    }
}

} // namespace ti::ui
