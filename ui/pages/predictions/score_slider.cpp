#include "ui/pages/predictions/score_slider.hpp"

#include "ui/widgets/controls/input.hpp"
#include "ui/widgets/layout/boxes.hpp"
#include "ui/widgets/text/label.hpp"

#include <QSlider>

namespace ti::ui {
namespace {

constexpr double kScoreSteps = 100;

bool showsDetections(const Document& document, const Navigation& navigation) {
    const bool isPair = navigation.page() == PageId::Compare;
    const Comparison* comparison = isPair ? navigation.documentPair()->result().get() : nullptr;
    const void* subject = isPair ? static_cast<const void*>(comparison) : document.inspection();
    if (const Predictions* predictions = document.view().predictionsFor(subject))
        return (predictions->first ? predictions->first : predictions->second).value().detections != nullptr;
    if (isPair)
        return comparison != nullptr && comparison->matches;
    return document.inspection()->meaning.detections && document.view().arrangement == Arrangement::Summary;
}

} // namespace

QWidget* newScoreSlider(Workspace& workspace, PageId page) {
    auto* slider = named("leastScore", new QSlider(Qt::Horizontal));
    slider->setAccessibleName(QObject::tr("Lowest score"));
    slider->setRange(qRound(kLowestScore * kScoreSteps), qRound(kScoreSteps));
    slider->setFixedWidth(24 * kUnit);
    slider->setFocusPolicy(Qt::TabFocus);
    keepArrowKeys(slider);
    auto* score = new Label({}, TextStyle::Mono, TextColour::Text, Label::Fit::Line);
    auto* caption = new Label(slider->accessibleName(), TextStyle::Body, TextColour::Quiet, Label::Fit::Line);
    QWidget* whole = widgetWith(row({nullptr, caption, slider, score, nullptr}));
    whole->layout()->setContentsMargins(kMargin, 0, kMargin, kUnit / 2);
    whole->hide();

    Navigation& navigation = workspace.navigation;
    const auto refresh = [&navigation, page, whole, slider, score] {
        const Document* document = navigation.documentOn(page);
        whole->setVisible(document != nullptr && showsDetections(*document, navigation));
        if (document == nullptr)
            return;
        const QSignalBlocker quiet(slider);
        slider->setValue(qRound(document->view().leastScore * kScoreSteps));
        score->setPlainText(QString::number(document->view().leastScore, 'f', 2));
    };
    for (const auto signal :
         {&Navigation::changed, &Navigation::contentChanged, &Navigation::viewChanged, &Navigation::comparisonChanged})
        QObject::connect(&navigation, signal, whole, refresh);
    // A page is built when it is first shown, and the slider has no parent until then.
    QMetaObject::invokeMethod(whole, refresh, Qt::QueuedConnection);
    QObject::connect(slider, &QSlider::valueChanged, whole, [&navigation, page](int value) {
        if (Document* document = navigation.documentOn(page))
            document->changeView([value](ViewState& view) { view.leastScore = value / kScoreSteps; });
    });
    return whole;
}

} // namespace ti::ui
