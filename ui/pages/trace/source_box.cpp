#include "ui/pages/trace/source_box.hpp"

#include "ui/jobs/qt_text.hpp"
#include "ui/theme/shapes.hpp"
#include "ui/widgets/layout/boxes.hpp"
#include "ui/widgets/text/code_view.hpp"

namespace ti::ui {
namespace {

constexpr int kSourcePadding = kUnit * 3 / 2;

} // namespace

SourceBox::SourceBox() : m_lines(widgetWith(column({}, 0))) {
    m_heading->setContentsMargins(kSourcePadding, kUnit * 3 / 4, kUnit, kUnit * 3 / 4);
    m_lines->layout()->setContentsMargins(1, kUnit, 1, kUnit);
    setLayout(column({m_heading, m_lines}, 0));
}

void SourceBox::set(const QString& heading, const Site& site, Tone tone) {
    m_heading->setPlainText(heading);
    m_tone = tone;
    m_marked.clear();
    clear(m_lines->layout());
    const qsizetype digits = QString::number(site.excerptLine + std::ssize(site.excerpt) - 1).size();
    for (Index at = 0; at < std::ssize(site.excerpt); ++at) {
        const Index line = site.excerptLine + at;
        auto* number = new Label(QString::number(line).rightJustified(digits), TextStyle::Mono, TextColour::Quiet,
                                 Label::Fit::Line);
        auto* code = new CodeView(CodeView::Colouring::Code);
        const bool isMarked = site.covers(line);
        if (isMarked)
            code->setCode(qs(site.excerpt[at]));
        else // Context lines are elided, because wrapping them would push the fix out of sight.
            code->setCutLine(qs(site.excerpt[at]));
        code->setAccessibleName(tr("Line %1").arg(line));
        QHBoxLayout* parts = row({number, code}, kSourcePadding);
        parts->setAlignment(number, Qt::AlignTop);
        parts->setContentsMargins(kSourcePadding - 1, 1, kUnit, 1);
        QWidget* whole = widgetWith(parts);
        m_lines->layout()->addWidget(whole);
        if (isMarked)
            m_marked.push_back(named("markedLine", whole));
    }
    update();
}

void SourceBox::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paintBox(painter, rect(), colourOf(Background::Field));
    for (const QWidget* line : m_marked)
        painter.fillRect(line->geometry().translated(m_lines->pos()),
                         tintOf(m_tone >= Tone::Suspect ? textColourOf(m_tone) : TextColour::Link));
    painter.fillRect(0, m_lines->y(), width(), 1, lineColour());
    paintBox(painter, rect(), {}, lineColour());
}

} // namespace ti::ui
