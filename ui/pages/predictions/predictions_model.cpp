#include "ui/pages/predictions/predictions_model.hpp"

#include "core/base/strings.hpp"
#include "core/model/fit/model_check.hpp"
#include "core/render/prediction_image.hpp"
#include "core/report/model_text.hpp"
#include "ui/jobs/qt_text.hpp"
#include "ui/scenes/thumbnail.hpp"

namespace ti::ui {
namespace {

PredictionsModel::Side sideOf(const std::string& title, const Prediction& prediction, const Predictions& predictions) {
    constexpr std::size_t kMostClasses = 3;
    constexpr QSize kMapBox(480, 240); // This is large enough to stay sharp at a scale factor of 2.
    PredictionsModel::Side side{qs(capitalized(title))};
    for (const auto& [id, score] :
         std::span(prediction.classes).first(std::min(prediction.classes.size(), kMostClasses)))
        side.classes.emplace_back(qs(predictions.classTitle(id)), score);
    if (liesOnInput(prediction))
        side.text = qs(predictionText(prediction, predictions, kMostClasses));
    else if (const std::optional<Rendition> map = renditionOf(prediction))
        side.map = thumbnailOf({*map}, kMapBox);
    return side;
}

PredictionsModel::Result resultOf(const Predictions& predictions, const PredictionTitles& titles,
                                  const std::shared_ptr<const void>& subject) {
    if (!predictions.problem.empty())
        return {.remark = qs(predictionsText(predictions, titles)).trimmed()};
    PredictionsModel::Result result{.remark = qs(remarkOn(predictions, titles.cause))};
    for (const auto& [title, prediction] : titles.of(predictions)) {
        if (prediction->map || prediction->detections || !prediction->classes.empty())
            result.sides.push_back(sideOf(title, *prediction, predictions));
        if (liesOnInput(*prediction))
            result.toDraw = std::make_shared<const ShownPredictions>(ShownPredictions{predictions, subject});
    }
    return result;
}

} // namespace

PredictionsModel::PredictionsModel(Workspace& workspace, PageId page) : m_workspace(workspace), m_page(page) {
    for (const auto signal :
         {&Navigation::changed, &Navigation::contentChanged, &Navigation::viewChanged, &Navigation::comparisonChanged})
        connect(&workspace.navigation, signal, this, &PredictionsModel::refresh);
    refresh();
}

PredictionsModel::Request PredictionsModel::currentRequest() const {
    const Document* document = m_workspace.navigation.documentOn(m_page);
    if (document == nullptr)
        return {};
    const ModelPtr& model = document->content().model;
    const bool canRun = model && model->runner;
    if (!canRun || !couldBeInput(*document->inspection()))
        return {};
    if (m_page == PageId::Compare)
        return {m_workspace.navigation.documentPair()->result(), 0};
    return {document->content().inspection, document->view().item};
}

void PredictionsModel::refresh() {
    const Request wanted = currentRequest();
    // A prediction's title names its item but not its tensor or model, so it is cleared when either changes.
    if (wanted.input != m_requested.input) {
        m_result = {};
        emit changed();
    }
    // Cancelling a run would kill the model's process, so a newer request waits for the running one.
    const bool mustWait = wanted.input && m_job.running();
    if (wanted == m_requested || mustWait)
        return;
    m_requested = wanted;
    if (!wanted.input)
        return;
    const Document::Content& content = m_workspace.navigation.current()->content();
    const auto work = [inspected = InspectedSample(content), item = wanted.item, subject = wanted.input,
                       pair = m_page == PageId::Compare ? m_workspace.navigation.documentPair()->compared()
                                                        : Compared{}](const Control& control) {
        const Inspector inspector(control);
        if (pair.comparison)
            return resultOf(inspector.predict(pair, *inspected.model), PredictionTitles::ofPair(), subject);
        const Predictions predictions = inspector.predict(inspected, item);
        return resultOf(predictions, PredictionTitles::ofFix(predictions), subject);
    };
    m_job.start(tr("Running %1").arg(qs(content.model->name)), work, [this](const Result& result) { take(result); });
}

void PredictionsModel::take(const Result& result) {
    if (!m_requested.input || currentRequest() != m_requested)
        return refresh();
    m_result = result;
    if (result.toDraw)
        m_workspace.navigation.current()->showPredictions(result.toDraw);
    emit changed();
}

} // namespace ti::ui
