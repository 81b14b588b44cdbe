#include "ui/widgets/controls/button.hpp"

#include "ui/theme/shapes.hpp"
#include "ui/widgets/controls/input.hpp"
#include "ui/widgets/controls/menus.hpp"
#include "ui/widgets/text/label.hpp"

#include <QKeyEvent>

namespace ti::ui {

Button::Button(const QString& text, Look look) : m_look(look) {
    setText(text);
    setFocusPolicy(Qt::TabFocus);
    setAttribute(Qt::WA_Hover);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
}

Button::Button(QAction* action, const QString& text, Look look) : Button(text, look) {
    m_followsAction = true;
    setCheckable(action->isCheckable());
    describe(action->toolTip());
    const auto follow = [this, action] {
        setEnabled(action->isEnabled());
        setChecked(action->isChecked());
    };
    connect(action, &QAction::changed, this, follow);
    connect(this, &Button::clicked, action, &QAction::trigger);
    follow();
}

void Button::describe(const QString& purpose) {
    setToolTip(plainToolTip(purpose));
    setAccessibleDescription(purpose);
}

void Button::setTone(Tone tone) {
    m_tone = tone;
    updateGeometry();
    update();
}

void Button::setLook(Look look) {
    m_look = look;
    updateGeometry();
    update();
}

void Button::showArrow() {
    m_hasArrow = true;
}

void Button::setMenu(std::function<void(QMenu&)> fill) {
    showArrow();
    connect(this, &Button::clicked, this, [this, fill = std::move(fill)] {
        QMenu& menu = newMenu(this);
        fill(menu);
        menu.popup(mapToGlobal(rect().bottomLeft() + QPoint(0, kUnit / 2)));
    });
}

QString Button::shownText() const {
    // A file's name can be of any length.
    constexpr int kWidestText = 32 * kUnit;
    return fontMetrics().elidedText(text(), Qt::ElideMiddle, kWidestText);
}

QMargins Button::padding() const {
    constexpr int kSymbolRoom = kMarkSide + kUnit / 2;
    if (m_look == Look::Fold)
        return {kSymbolRoom + 2, 0, kUnit / 2, 0};
    const int side = m_look == Look::Link ? kUnit / 2 : kUnit + 2;
    return {side + (isMarked() ? kSymbolRoom : 0), 0, side + (m_hasArrow ? kMarkSide : 0), 0};
}

QSize Button::sizeHint() const {
    const int height = m_look == Look::Chip ? kControlHeight : kControlHeight - kUnit / 2;
    return QSize(fontMetrics().horizontalAdvance(shownText()) + 1, height).grownBy(padding());
}

bool Button::isAccented() const {
    if (m_look == Look::Fold) // Its arrow already shows whether it is checked.
        return false;
    return m_look == Look::Primary || isChecked();
}

QColor Button::fill() const {
    if (isEnabled() && isAccented())
        return underMouse() ? accent().darker(110) : accent();
    if (isMarked())
        return tintOf(textColourOf(m_tone));
    if (underMouse() && isEnabled())
        return m_look == Look::Chip || m_look == Look::Segment ? lineColour() : colourOf(Background::Raised);
    return m_look == Look::Chip || m_look == Look::Primary ? colourOf(Background::Raised) : QColor();
}

QColor Button::textColour() const {
    if (!isEnabled())
        return palette().color(QPalette::Disabled, QPalette::Text);
    if (isAccented())
        return onAccent();
    if (isMarked())
        return colourOf(textColourOf(m_tone));
    return colourOf(m_look == Look::Chip || underMouse() ? TextColour::Text : TextColour::Quiet);
}

void Button::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paintBox(painter, rect(), fill());
    const QRectF words = rect().marginsRemoved(padding());
    const QRectF before(words.left() - kMarkSide - kUnit / 2.0, 0, kMarkSide, height());
    if (m_look == Look::Fold)
        paintArrow(painter, isChecked() ? Qt::DownArrow : Qt::RightArrow, before.center(), textColour());
    else if (isMarked())
        paintMark(painter, m_tone, before, textColour());
    if (m_hasArrow)
        paintArrow(painter, isChecked() ? Qt::UpArrow : Qt::DownArrow, {words.right() + kUnit + 1, height() / 2.0},
                   textColour());
    painter.setPen(textColour());
    painter.drawText(words, Qt::AlignVCenter, shownText());
    if (hasFocus())
        paintFocus(painter, rect());
}

void Button::keyPressEvent(QKeyEvent* event) {
    if (isActivation(*event))
        click();
    else
        QAbstractButton::keyPressEvent(event);
}

void Button::nextCheckState() {
    if (!m_followsAction)
        QAbstractButton::nextCheckState();
}

} // namespace ti::ui
