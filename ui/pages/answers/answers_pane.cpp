#include "ui/pages/answers/answers_pane.hpp"

#include "ui/widgets/layout/boxes.hpp"
#include "ui/widgets/text/label.hpp"

#include <QEvent>
#include <QProgressBar>

namespace ti::ui {
namespace {

QWidget* classRow(const QString& name, double score, Ink ink) {
    constexpr int kPercent = 100;
    auto* bar = new QProgressBar;
    bar->setRange(0, kPercent);
    bar->setValue(qRound(score * kPercent));
    bar->setFixedHeight(kUnit * 3 / 4);
    bar->setAccessibleName(name);
    auto* share = new Label(QString("%1%").arg(bar->value()), Type::Body, ink, Label::Fit::Line);
    share->setMinimumWidth(5 * kUnit);
    share->setAlignment(Qt::AlignRight);
    auto* label = new Label(name, Type::Body, ink, Label::Fit::Elide);
    // Ignoring the size hints makes the bars line up.
    for (QWidget* part : std::initializer_list<QWidget*>{label, bar})
        part->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    QHBoxLayout* parts = row({label, bar, share});
    parts->setStretch(0, 1);
    parts->setStretch(1, 1);
    return holding(parts);
}

QWidget* sideWidget(const AnswersModel::Side& side, double pixelRatio) {
    constexpr int kMapHeight = 14 * kUnit;
    QVBoxLayout* parts = column({new Label(side.title, Type::Strong, Ink::Text, Label::Fit::Elide)}, 2);
    for (const auto& [name, score] : side.classes)
        parts->addWidget(classRow(name, score, parts->count() == 1 ? Ink::Text : Ink::Quiet));
    if (!side.map.isNull()) {
        QPixmap image =
            QPixmap::fromImage(side.map.scaled(QSize(2 * kMapHeight, kMapHeight) * pixelRatio, Qt::KeepAspectRatio));
        image.setDevicePixelRatio(pixelRatio);
        auto* map = named("answerMap", new QLabel);
        map->setPixmap(image);
        map->setAccessibleName(side.title);
        parts->addWidget(map);
    }
    QWidget* widget = holding(parts);
    widget->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    widget->setMaximumWidth(kColumnWidth + 10 * kUnit);
    return widget;
}

} // namespace

AnswersPane::AnswersPane(Workspace& workspace, Workspace::Page page) : m_model(workspace, page) {
    setObjectName("answers");
    setLayout(column({}, kUnit / 2));
    layout()->setContentsMargins(kMargin, kUnit / 2, kMargin, kUnit);
    connect(&m_model, &AnswersModel::changed, this, [this] { refresh(); });
    hide();
}

bool AnswersPane::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize)
        fitToWindow();
    return false;
}

void AnswersPane::fitToWindow() {
    constexpr int kLowestRoomyWindow = 80 * kUnit;
    if (m_sides != nullptr)
        m_sides->setVisible(window()->height() >= kLowestRoomyWindow || m_model.shown().remark.isEmpty());
}

void AnswersPane::refresh() {
    const AnswersModel::Shown& shown = m_model.shown();
    clear(layout());
    m_sides = nullptr;
    if (!shown.sides.empty()) {
        QHBoxLayout* sides = row({}, 2 * kMargin);
        for (const AnswersModel::Side& side : shown.sides)
            sides->addWidget(sideWidget(side, devicePixelRatio()), 1);
        layout()->addWidget(m_sides = holding(sides));
        window()->installEventFilter(this);
        fitToWindow();
    }
    if (!shown.remark.isEmpty()) {
        auto* remark = new Label(shown.remark, Type::Body, Ink::Quiet);
        remark->setAlignment(Qt::AlignHCenter);
        layout()->addWidget(remark);
    }
    setVisible(layout()->count() > 0);
}

} // namespace ti::ui
