#pragma once

#include "core/meaning/basis.hpp"
#include "core/meaning/colour/colour_features.hpp"

namespace ti {

/// Some near-identical colour images, and what they say for RGB against BGR.
struct Scene {
    std::shared_ptr<const Thumbnail> first;
    double logOddsSum = 0;
    Index count = 1;
};

struct OrderEstimate {
    ChannelOrder value = ChannelOrder::Unknown;
    double confidence = 0.5;
    Basis basis = Basis::Inferred;
    /// What the colours say, whatever was stated: the logarithm of the odds for RGB against BGR.
    double logOdds = 0;
    std::vector<Scene> scenes; ///< What that rests on.

    [[nodiscard]] Index images() const { return std::ssize(scenes); }

    /// Whether the colours contradict an order firmly enough to fail a check.
    [[nodiscard]] bool firmlyContradicts(ChannelOrder order) const;
};

/// The colourfulness of about one level in 255: what rounding leaves in a grey image.
constexpr double kGreyColourfulness = 0.004;
/// The logarithm of the odds at which an order is named: about 86%. Under it, errors become too common.
constexpr double kOrderNamingOdds = 1.8;
/// Enough images to be sure, at a cost that does not grow with the batch.
constexpr Index kMostOrderImages = 24;

[[nodiscard]] OrderEstimate estimateOrder(std::span<const Thumbnail> thumbnails);
/// What the colours of two sets of images say together.
[[nodiscard]] OrderEstimate pooledOrder(const OrderEstimate& one, const OrderEstimate& other);

} // namespace ti
