#include "ui/pages/predictions/predictions_pane.hpp"

#include "ui/widgets/layout/boxes.hpp"
#include "ui/widgets/text/label.hpp"

#include <QEvent>
#include <QProgressBar>

namespace ti::ui {
namespace {

QWidget* classRow(const QString& name, double score, TextColour textColour) {
    constexpr int kPercent = 100;
    auto* bar = new QProgressBar;
    bar->setRange(0, kPercent);
    bar->setValue(qRound(score * kPercent));
    bar->setFixedHeight(kUnit * 3 / 4);
    bar->setAccessibleName(name);
    auto* share = new Label(QString("%1%").arg(bar->value()), TextStyle::Body, textColour, Label::Fit::Line);
    share->setMinimumWidth(5 * kUnit);
    share->setAlignment(Qt::AlignRight);
    auto* label = new Label(name, TextStyle::Body, textColour, Label::Fit::Elide);
    // Ignoring the size hints makes the bars line up.
    for (QWidget* part : std::initializer_list<QWidget*>{label, bar})
        part->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    QHBoxLayout* parts = row({label, bar, share});
    parts->setStretch(0, 1);
    parts->setStretch(1, 1);
    return widgetWith(parts);
}

QWidget* sideWidget(const PredictionsModel::Side& side, double pixelRatio) {
    constexpr int kMapHeight = 14 * kUnit;
    QVBoxLayout* parts = column({new Label(side.title, TextStyle::Strong, TextColour::Text, Label::Fit::Elide)}, 2);
    for (const auto& [name, score] : side.classes)
        parts->addWidget(classRow(name, score, parts->count() == 1 ? TextColour::Text : TextColour::Quiet));
    if (!side.text.isEmpty())
        parts->addWidget(named("predictionText", new Label(side.text, TextStyle::Body, TextColour::Quiet)));
    if (!side.map.isNull()) {
        QPixmap image =
            QPixmap::fromImage(side.map.scaled(QSize(2 * kMapHeight, kMapHeight) * pixelRatio, Qt::KeepAspectRatio));
        image.setDevicePixelRatio(pixelRatio);
        auto* map = named("predictionMap", new QLabel);
        map->setPixmap(image);
        map->setAccessibleName(side.title);
        parts->addWidget(map);
    }
    QWidget* widget = widgetWith(parts);
    widget->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    widget->setMaximumWidth(kColumnWidth + 10 * kUnit);
    return widget;
}

} // namespace

PredictionsPane::PredictionsPane(Workspace& workspace, PageId page) : m_model(workspace, page) {
    setObjectName("predictions");
    setLayout(column({}, kUnit / 2));
    layout()->setContentsMargins(kMargin, kUnit / 2, kMargin, kUnit);
    connect(&m_model, &PredictionsModel::changed, this, [this] { refresh(); });
    hide();
}

bool PredictionsPane::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize)
        fitToWindow();
    return false;
}

void PredictionsPane::fitToWindow() {
    constexpr int kLowestRoomyWindow = 80 * kUnit;
    if (m_sides != nullptr)
        m_sides->setVisible(window()->height() >= kLowestRoomyWindow || m_model.result().remark.isEmpty());
}

void PredictionsPane::refresh() {
    const PredictionsModel::Result& result = m_model.result();
    clear(layout());
    m_sides = nullptr;
    if (!result.sides.empty()) {
        QHBoxLayout* sides = row({}, 2 * kMargin);
        for (const PredictionsModel::Side& side : result.sides)
            sides->addWidget(sideWidget(side, devicePixelRatio()), 1);
        layout()->addWidget(m_sides = widgetWith(sides));
        window()->installEventFilter(this);
        fitToWindow();
    }
    if (!result.remark.isEmpty()) {
        auto* remark = new Label(result.remark, TextStyle::Body, TextColour::Quiet);
        remark->setAlignment(Qt::AlignHCenter);
        layout()->addWidget(remark);
    }
    setVisible(layout()->count() > 0);
}

} // namespace ti::ui
