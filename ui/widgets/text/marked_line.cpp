#include "ui/widgets/text/marked_line.hpp"

#include "ui/theme/shapes.hpp"
#include "ui/widgets/controls/input.hpp"
#include "ui/widgets/layout/boxes.hpp"

#include <QMouseEvent>

namespace ti::ui {

MarkedLine::MarkedLine(Tone tone, const QString& text, TextStyle textStyle)
    : m_textStyle(textStyle), m_text(new Label({}, textStyle)) {
    auto* lines = column({m_text}, 0);
    lines->setContentsMargins(kMarkSide + kUnit * 3 / 4, 1, 0, 1);
    setLayout(lines);
    set(tone, text);
}

void MarkedLine::set(Tone tone, const QString& text, const QString& detail) {
    m_tone = tone;
    m_text->setPlainText(text);
    const bool quiet = tone == Tone::Neutral || tone == Tone::Unchecked;
    const bool isQuietBody = quiet && m_textStyle == TextStyle::Body;
    const bool takesTone = m_textStyle == TextStyle::Heading || isQuietBody;
    m_text->setTextColour(takesTone ? textColourOf(tone) : TextColour::Text);
    if (m_detail == nullptr && !detail.isEmpty())
        layout()->addWidget(m_detail = new Label({}, TextStyle::Body, TextColour::Quiet));
    if (m_detail != nullptr)
        m_detail->say(detail);
    setAccessibleName(QString("%1 %2").arg(wordFor(tone), text).trimmed());
    update();
}

void MarkedLine::setOnClick(std::function<void()> onClick) {
    m_onClick = std::move(onClick);
    setCursor(Qt::PointingHandCursor);
    setFocusPolicy(Qt::TabFocus);
    setAttribute(Qt::WA_Hover);
    for (Label* label : findChildren<Label*>())
        label->setAttribute(Qt::WA_TransparentForMouseEvents);
}

void MarkedLine::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    if (m_onClick && underMouse())
        paintBox(painter, rect(), colourOf(Background::Raised));
    paintMark(painter, m_tone, QRectF(0, m_text->y(), kMarkSide, m_text->fontMetrics().height()));
    if (hasFocus())
        paintFocus(painter, rect());
}

void MarkedLine::mousePressEvent(QMouseEvent* event) {
    if (m_onClick && event->button() == Qt::LeftButton)
        m_onClick();
}

void MarkedLine::keyPressEvent(QKeyEvent* event) {
    if (m_onClick && isActivation(*event))
        m_onClick();
    else
        QWidget::keyPressEvent(event);
}

} // namespace ti::ui
