#include "ui/widgets/controls/segments.hpp"

#include "ui/theme/shapes.hpp"
#include "ui/widgets/controls/button.hpp"
#include "ui/widgets/layout/boxes.hpp"

namespace ti::ui {

Segments::Segments(std::initializer_list<std::pair<QAction*, QString>> parts) {
    QHBoxLayout* buttons = row({}, 0);
    buttons->setContentsMargins(2, 2, 2, 2);
    for (const auto& [action, text] : parts)
        buttons->addWidget(m_buttons[action] = new Button(action, text, Button::Look::Segment));
    setLayout(buttons);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
}

void Segments::offer(const QAction* action, bool offered) {
    m_buttons.at(action)->setVisible(offered);
}

void Segments::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paintBox(painter, rect(), colourOf(Ground::Raised));
}

} // namespace ti::ui
