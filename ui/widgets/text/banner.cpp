#include "ui/widgets/text/banner.hpp"

#include "ui/theme/shapes.hpp"
#include "ui/widgets/layout/boxes.hpp"

namespace ti::ui {

Banner::Banner(QWidget* button) {
    QHBoxLayout* parts = row({m_line, button});
    parts->setStretch(0, 1);
    parts->setContentsMargins(kUnit, kUnit, kUnit, kUnit);
    setLayout(parts);
    hide();
}

void Banner::say(Tone tone, const QString& heading, const QString& text) {
    m_line->set(tone, heading, text);
    show();
    update();
}

void Banner::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paintBox(painter, rect(), tintOf(textColourOf(m_line->tone())));
}

} // namespace ti::ui
