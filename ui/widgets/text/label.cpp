#include "ui/widgets/text/label.hpp"

#include <QPainter>

namespace ti::ui {
namespace {

/// Lets a long path or key wrap, which would otherwise be cut off. Numbers stay whole.
QString breakable(QString text) {
    // The narrowest column holds this many wide letters.
    constexpr int kLongestWord = 32;
    constexpr QChar kZeroWidthSpace(0x200B);
    int length = 0;
    for (qsizetype at = 0; at < text.size(); ++at) {
        length = text[at].isSpace() ? 0 : length + 1;
        if (length > kLongestWord && (text[at].isLetter() || length > 2 * kLongestWord)) {
            text.insert(at, kZeroWidthSpace);
            length = 0;
        }
    }
    return text;
}

} // namespace

Label::Label(const QString& text, TextStyle textStyle, TextColour textColour, Fit fit)
    : m_textColour(textColour), m_fit(fit) {
    setTextFormat(Qt::PlainText);
    setFont(fontOf(textStyle));
    setWordWrap(fit == Fit::Wrap);
    if (fit == Fit::Wrap) {
        setTextInteractionFlags(Qt::TextSelectableByMouse);
        setFocusPolicy(Qt::ClickFocus);
    }
    setPlainText(text);
    setTextColour(textColour);
    connect(&Theme::instance(), &Theme::changed, this, [this] { setTextColour(m_textColour); });
}

void Label::say(const QString& text) {
    setPlainText(text);
    setVisible(!text.isEmpty());
}

void Label::setPlainText(const QString& text) {
    setText(m_fit == Fit::Wrap ? breakable(text) : text);
    if (m_fit == Fit::Elide)
        setToolTip(plainToolTip(text));
}

void Label::setTextColour(TextColour textColour) {
    m_textColour = textColour;
    QPalette colours;
    colours.setColor(QPalette::WindowText, colourOf(textColour));
    setPalette(colours);
}

QSize Label::minimumSizeHint() const {
    // A long word must not widen the window, but a title must keep enough of a file name to be recognized.
    const int narrowest = (font().pixelSize() == kTitleFontSize ? 20 : 5) * kUnit;
    const QSize usual = QLabel::minimumSizeHint();
    return m_fit == Fit::Line ? usual : QSize(std::min(narrowest, usual.width()), usual.height());
}

void Label::paintEvent(QPaintEvent* event) {
    if (m_fit != Fit::Elide || sizeHint().width() <= width())
        return QLabel::paintEvent(event);
    QPainter(this).drawText(contentsRect(), static_cast<int>(alignment()),
                            fontMetrics().elidedText(text(), Qt::ElideMiddle, contentsRect().width()));
}

QString plainToolTip(const QString& text) {
    return text.isEmpty() ? text : "<p style='white-space: pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

} // namespace ti::ui
