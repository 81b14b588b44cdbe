#include "ui/widgets/layout/fold.hpp"

#include "ui/widgets/layout/boxes.hpp"

namespace ti::ui {

Fold::Fold(const QString& title, std::function<QWidget*()> makeContent, QWidget* beside)
    : m_title(new Button(title, Button::Look::Fold)), m_makeContent(std::move(makeContent)) {
    QHBoxLayout* head = row({m_title, nullptr});
    if (beside != nullptr)
        head->insertWidget(0, beside);
    QVBoxLayout* parts = column({}, kUnit / 2);
    parts->addLayout(head);
    setLayout(parts);
    m_title->setCheckable(true);
    connect(m_title, &Button::clicked, this, &Fold::setOpen);
}

void Fold::setOpen(bool open) {
    m_title->setChecked(open);
    if (open && m_content == nullptr)
        layout()->addWidget(m_content = m_makeContent());
    if (m_content != nullptr)
        m_content->setVisible(open);
    if (open)
        QMetaObject::invokeMethod(
            this, [this] { scrollIntoView(this); }, Qt::QueuedConnection);
}

} // namespace ti::ui
