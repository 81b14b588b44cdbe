#include "ui/pages/layers/layers_model.hpp"

#include "core/report/layers/layers_text.hpp"
#include "ui/jobs/qt_text.hpp"
#include "ui/scenes/thumbnail.hpp"

namespace ti::ui {

LayersModel::LayersModel(Workspace& workspace)
    : m_workspace(workspace),
      m_imagesJob(Job::Pool::Drawing, std::bind_front(&Notifications::reportFailure, &workspace.notifications)),
      m_inputJob(Job::Pool::General, std::bind_front(&Notifications::reportFailure, &workspace.notifications)) {
    connect(&workspace.modelPair, &ModelPair::changed, this, &LayersModel::takeResult);
    takeResult();
}

const ComparedLayer* LayersModel::layer() const {
    return comparison() != nullptr && !comparison()->layers.empty() ? &comparison()->layers[m_current] : nullptr;
}

void LayersModel::takeResult() {
    m_compared = m_workspace.modelPair.result();
    m_current = 0;
    m_images.reset();
    m_input = {};
    m_imagesJob.stop();
    m_inputJob.stop();
    emit comparisonChanged();
    emit imagesChanged();
    if (layer() != nullptr)
        choose(comparison()->layerToShow());
    const std::optional<ImageView> image = comparison() != nullptr ? comparison()->image : std::nullopt;
    if (!image)
        return;
    const auto draw = [fed = *image](const Control&) {
        constexpr QSize kBox(176, 176); // This is large enough to stay sharp at a scale factor of 2.
        return thumbnailOf(inputImageOf(fed), kBox);
    };
    m_inputJob.start({}, draw, [this](const QImage& drawn) {
        m_input = drawn;
        emit inputImageChanged();
    });
}

void LayersModel::choose(Index number) {
    m_current = std::clamp<Index>(number, 0, std::ssize(comparison()->layers) - 1);
    const auto sort = [compared = m_compared, chosen = m_current, shown = view()](const Control&) {
        // The comparison outlives the images, so that they never free its activations on the GUI thread.
        const auto free = [compared](const ActivationImages* images) { delete images; };
        const ModelComparison& all = *compared.comparison;
        return Inspector::read(compared.sources, [&] {
            return std::shared_ptr<const ActivationImages>(
                new ActivationImages(all.layers[chosen], all.proportions, shown), free);
        });
    };
    m_imagesJob.start({}, sort, [this](const std::shared_ptr<const ActivationImages>& images) {
        m_images = images;
        emit imagesChanged();
    });
    emit choiceChanged();
}

LayerView LayersModel::view() const {
    const bool lacksWeights = m_view == LayerView::Weights && !layer()->filters;
    return lacksWeights ? LayerView::WorstChannels : m_view;
}

void LayersModel::setView(LayerView view) {
    m_view = view;
    choose(m_current);
}

SqnrCurve LayersModel::curve() const {
    if (comparison() == nullptr)
        return {};
    SqnrCurve curve{.best = comparison()->precision.best, .diverging = comparison()->diverging};
    for (const ComparedLayer& one : comparison()->layers) {
        curve.values << plottedSqnrOf(one, comparison()->precision);
        curve.least << one.leastSqnr;
    }
    return curve;
}

Tiles LayersModel::tilesOf(ActivationImages::Row row) const {
    if (!m_images)
        return {};
    const auto draw = [images = m_images, row, sources = m_compared.sources](Index place, QSize box) {
        return Inspector::read(sources, [&] { return thumbnailOf(images->imageAt(row, place), box); });
    };
    const auto caption = [images = m_images](Index place) { return Tiles::Caption{qs(images->captionAt(place))}; };
    return {.count = m_images->countIn(row), .aspect = m_images->proportions(), .draw = draw, .caption = caption};
}

Tone toneOf(const ComparedLayer& layer) {
    constexpr std::array kTones{Tone::Good, Tone::Fault, Tone::Neutral};
    return kTones[static_cast<std::size_t>(layer.state)];
}

} // namespace ti::ui
