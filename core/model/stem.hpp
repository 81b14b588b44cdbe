#pragma once

#include "core/meaning/recipes/scaling.hpp"
#include "core/tensor/tensor.hpp"

namespace ti {

/// One filter of a model's first layer, in terms of the model's own input.
struct StemFilter {
    std::vector<double> weights; ///< By channel, row and column.
    double bias = 0;
    /// Those of its output in training, if a BatchNorm has kept them.
    double mean = 0;
    double variance = 0;
};

/// The linear layer that meets the input. All that can be learnt without running a model comes from here.
struct Stem {
    static constexpr Index kFocusChannels = 12;

    Index channels = 0;
    Index height = 0;
    Index width = 0;
    std::vector<StemFilter> filters;
    bool hasStatistics = false;
    bool channelsMayBeMoved = false; ///< On their way here, so that the filters say nothing of the input's order.

    /// From weights of the shape (filters, channels / groups, height, width). Nothing unless they are for one or three
    /// channels, or for the twelve that YOLO's Focus layer makes of every 2 by 2 pixels.
    [[nodiscard]] static std::optional<Stem> of(const Tensor& weights, Index groups = 1);
    /// One filter for each channel, which passes it on.
    [[nodiscard]] static Stem identity(Index channelCount);

    [[nodiscard]] Index taps() const { return height * width; }
    [[nodiscard]] std::span<const double> plane(const StemFilter& filter, Index channel) const {
        return std::span(filter.weights).subspan(channel * taps(), taps());
    }
    /// The filter's response to a flat image with 1 in this channel.
    [[nodiscard]] double sumOf(const StemFilter& filter, Index channel) const;

    /// These four give false, and change nothing, if the sizes do not suit.
    bool multiplyBy(const Tensor& factors);
    bool addBias(const Tensor& bias);
    bool setStatistics(const Tensor& mean, const Tensor& variance);
    /// Takes in a 1 by 1 convolution that follows with nothing between.
    bool mixBy(const Tensor& weights);
    /// Takes in a scaling of the input that comes first.
    void precede(const Scaling& scaling);
};

} // namespace ti
