#pragma once

#include "core/model/layers/model_comparison.hpp"
#include "core/render/layers.hpp"

namespace ti {

/// What is shown of a layer.
enum class LayerView : std::uint8_t {
    WorstChannels,
    AllChannels, ///< As one mosaic, in their own order and on one scale.
    Weights,     ///< One mosaic of kernels for each filter.
};

/// The channels or filters of one layer in A and in B, and their difference, the worst first.
class ActivationImages {
public:
    enum class Row : std::uint8_t { A, B, Difference };

    /// For the view of its weights, the layer must have `filters`.
    ActivationImages(const ComparedLayer& layer, double proportions, LayerView view);

    /// "channel 7", "filter 7" or "channels 0 to 255, row by row".
    [[nodiscard]] std::string captionAt(Index place) const;
    /// It is 0 for a row that has nothing to show, as the difference has if the sizes differ.
    [[nodiscard]] Index countIn(Row row) const;
    [[nodiscard]] double proportions() const;
    /// A and B share the scale of A's channel. The difference runs from 0 to the largest of that channel.
    [[nodiscard]] Layers imageAt(Row row, Index place) const;
    [[nodiscard]] DisplayRange rangeAt(Row row, Index place) const;

private:
    void sortByError();
    [[nodiscard]] Index channelAt(Index place) const { return place < std::ssize(m_order) ? m_order[place] : place; }
    [[nodiscard]] std::vector<float> planeAt(Row row, Index place) const;

    LayerView m_view;
    Index m_channels = 0; ///< Of the layer in B.
    std::optional<ImageView> m_a;
    ImageView m_b;
    std::vector<Index> m_order; ///< Empty if the sizes differ.
};

/// The input of a comparison of models, with its normalization undone.
[[nodiscard]] Layers inputImageOf(const ImageView& fed);

} // namespace ti
