#pragma once

#include "core/meaning/recipes/scaling.hpp"
#include "core/tensor/tensor.hpp"

namespace ti {

/// One filter of a model's first layer, with any built-in scaling folded in.
struct StemFilter {
    std::vector<double> weights; ///< By channel, row and column.
    double bias = 0;
    /// The running statistics of the filter's output, if a BatchNorm has kept them.
    double mean = 0;
    double variance = 0;
};

/// A model's first layer, which is linear in the input. All the evidence that needs no run comes from this layer.
struct Stem {
    static constexpr Index kFocusChannels = 12;

    Index channels = 0;
    Index height = 0;
    Index width = 0;
    std::vector<StemFilter> filters;
    bool hasStatistics = false;
    /// The channels may be reordered before this layer, so the filters do not show the input's order.
    bool channelsMayBeReordered = false;

    /// Takes weights of the shape (filters, channels / groups, height, width). Returns nothing unless they are for one
    /// or three channels, or for the twelve that YOLO's Focus layer makes from each block of 2 by 2 pixels.
    [[nodiscard]] static std::optional<Stem> of(const Tensor& weights, Index groups = 1);
    /// A layer that passes each channel through unchanged.
    [[nodiscard]] static Stem identity(Index channelCount);

    [[nodiscard]] Index taps() const { return height * width; }
    [[nodiscard]] std::span<const double> plane(const StemFilter& filter, Index channel) const {
        return std::span(filter.weights).subspan(channel * taps(), taps());
    }
    /// The filter's response to a flat image with 1 in this channel.
    [[nodiscard]] double sumOf(const StemFilter& filter, Index channel) const;

    /// These four functions return false, and change nothing, if the sizes do not match.
    bool multiplyBy(const Tensor& factors);
    bool addBias(const Tensor& bias);
    bool setStatistics(const Tensor& mean, const Tensor& variance);
    /// Folds in a 1 by 1 convolution that directly follows this layer.
    bool foldInPointwise(const Tensor& weights);
    /// Folds in a scaling that is applied to the input before this layer.
    void foldInScaling(const Scaling& scaling);
};

} // namespace ti
