#pragma once

#include "core/model/layers/model_comparison.hpp"
#include "core/render/layers.hpp"

namespace ti {

/// The channels of one layer in A and in B, and their difference, the worst first.
class ActivationImages {
public:
    enum class Row : std::uint8_t { A, B, Difference };

    ActivationImages(const ComparedLayer& layer, double proportions);

    /// It is 0 for a row that has nothing to show, as the difference has if the sizes differ.
    [[nodiscard]] Index countIn(Row row) const;
    [[nodiscard]] Index channelAt(Index place) const { return place < std::ssize(m_order) ? m_order[place] : place; }
    [[nodiscard]] double proportions() const;
    /// A and B share the scale of A's channel. The difference runs from 0 to the largest of that channel.
    [[nodiscard]] Layers imageAt(Row row, Index place) const;
    [[nodiscard]] DisplayRange rangeAt(Row row, Index place) const;

private:
    [[nodiscard]] std::vector<float> planeAt(Row row, Index place) const;

    std::optional<ImageView> m_a;
    ImageView m_b;
    std::vector<Index> m_order; ///< Empty if the sizes differ.
};

/// The input of a comparison of models, with its normalization undone.
[[nodiscard]] Layers inputImageOf(const ImageView& fed);

} // namespace ti
