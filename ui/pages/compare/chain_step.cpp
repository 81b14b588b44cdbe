#include "ui/pages/compare/chain_step.hpp"

#include "ui/jobs/qt_text.hpp"
#include "ui/theme/shapes.hpp"
#include "ui/widgets/layout/boxes.hpp"
#include "ui/widgets/text/label.hpp"

#include <QProgressBar>

namespace ti::ui {
namespace {

constexpr int kBadgeSide = 18;

} // namespace

ChainStep::ChainStep(int number, const CompareModel::Step& step, bool last, const std::function<void(bool)>& undo)
    : m_number(number), m_tone(step.tone), m_last(last) {
    constexpr int kBarSteps = 1000;
    auto* bar = new QProgressBar;
    bar->setRange(0, kBarSteps);
    bar->setValue(qCeil(step.shareLeft.value_or(0) * kBarSteps));
    bar->setFixedHeight(kUnit / 2);
    bar->setAccessibleName(step.left);
    auto* left = new Label(step.left, TextStyle::Small, TextColour::Quiet, Label::Fit::Line);
    left->setMinimumWidth(15 * kUnit);
    left->setAlignment(step.shareLeft ? Qt::AlignRight : Qt::AlignLeft);
    QHBoxLayout* head = row({new Label(step.title, TextStyle::Strong), m_undo});
    head->setStretch(0, 1);
    head->setAlignment(m_undo, Qt::AlignTop);
    setLayout(column({widgetWith(head), widgetWith(row({bar, left}))}, 0));
    layout()->setContentsMargins(kBadgeSide + kUnit, 0, 0, kUnit / 2);
    bar->setVisible(step.shareLeft.has_value());
    setToolTip(plainToolTip(QString("%1 [%2]").arg(step.message, qs(nameOf(step.id)))));
    m_undo->setObjectName(qs(nameOf(step.id)));
    m_undo->setAccessibleName(tr("Undo in the image: %1").arg(step.title));
    m_undo->setFocusPolicy(Qt::TabFocus);
    m_undo->setVisible(step.undoable);
    m_undo->setChecked(step.undone);
    connect(m_undo, &QCheckBox::clicked, this, undo);
}

void ChainStep::setUndone(bool undone) {
    m_undo->setChecked(undone);
}

void ChainStep::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const QRect badge(0, 1, kBadgeSide, kBadgeSide);
    if (!m_last)
        painter.fillRect(badge.center().x(), badge.bottom(), 2, height(), lineColour());
    const TextColour colour = textColourOf(m_tone);
    if (m_tone == Tone::Neutral)
        paintBox(painter, badge, colourOf(Background::Raised));
    else
        paintBox(painter, badge, tintOf(colour), colourOf(colour));
    painter.setFont(fontOf(TextStyle::Mono));
    painter.setPen(colourOf(colour));
    painter.drawText(badge, Qt::AlignCenter, QString::number(m_number));
}

} // namespace ti::ui
