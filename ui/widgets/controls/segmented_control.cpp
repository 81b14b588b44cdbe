#include "ui/widgets/controls/segmented_control.hpp"

#include "ui/theme/shapes.hpp"
#include "ui/widgets/controls/button.hpp"
#include "ui/widgets/layout/boxes.hpp"

namespace ti::ui {

SegmentedControl::SegmentedControl(std::initializer_list<std::pair<QAction*, QString>> parts) {
    QHBoxLayout* buttons = row({}, 0);
    buttons->setContentsMargins(2, 2, 2, 2);
    for (const auto& [action, text] : parts)
        buttons->addWidget(m_buttons[action] = new Button(action, text, Button::Look::Segment));
    setLayout(buttons);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
}

void SegmentedControl::setAvailable(const QAction* action, bool available) {
    m_buttons.at(action)->setVisible(available);
}

void SegmentedControl::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paintBox(painter, rect(), colourOf(Background::Raised));
}

} // namespace ti::ui
