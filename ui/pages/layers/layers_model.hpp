#pragma once

#include "core/render/activation_images.hpp"
#include "ui/scenes/sqnr_curve.hpp"
#include "ui/scenes/tiles.hpp"
#include "ui/state/workspace.hpp"

namespace ti::ui {

/// The chosen layer of a comparison of two models, and its images.
class LayersModel : public QObject {
    Q_OBJECT
public:
    explicit LayersModel(Workspace& workspace);

    /// Null until the models have been compared.
    [[nodiscard]] const ModelComparison* comparison() const { return m_compared.comparison.get(); }
    /// Null if there is no layer.
    [[nodiscard]] const ComparedLayer* layer() const;
    [[nodiscard]] Index current() const { return m_current; }
    /// The one that was chosen, if the layer has it.
    [[nodiscard]] LayerView view() const;
    [[nodiscard]] SqnrCurve curve() const;
    /// The chosen layer's channels or filters. There are none until they have been sorted.
    [[nodiscard]] Tiles tilesOf(ActivationImages::Row row) const;
    [[nodiscard]] const QImage& inputImage() const { return m_input; }

    void choose(Index number);
    void setView(LayerView view);

signals:
    void comparisonChanged();
    void choiceChanged();
    void imagesChanged();
    void inputImageChanged();

private:
    void takeResult();

    Workspace& m_workspace;
    ComparedModels m_compared;
    Index m_current = 0;
    LayerView m_view = LayerView::WorstChannels;
    std::shared_ptr<const ActivationImages> m_images;
    QImage m_input;
    Job m_imagesJob;
    Job m_inputJob;
};

[[nodiscard]] Tone toneOf(const ComparedLayer& layer);

} // namespace ti::ui
