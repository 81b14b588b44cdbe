#pragma once

#include "core/meaning/basis.hpp"
#include "core/meaning/colour/colour_features.hpp"

namespace ti {

/// A group of near-identical colour images, with their summed evidence for RGB against BGR.
struct Scene {
    std::shared_ptr<const Thumbnail> first;
    double logOddsSum = 0;
    Index count = 1;
};

struct OrderEstimate {
    ChannelOrder value = ChannelOrder::Unknown;
    double confidence = 0.5;
    Basis basis = Basis::Inferred;
    /// The log odds for RGB against BGR from the colours alone, whatever order was stated.
    double logOdds = 0;
    std::vector<Scene> scenes; ///< The images that `logOdds` was estimated from.

    [[nodiscard]] Index images() const { return std::ssize(scenes); }

    /// Whether the colours contradict an order firmly enough to fail a check.
    [[nodiscard]] bool firmlyContradicts(ChannelOrder order) const;
};

/// The colourfulness of about one level in 255: what rounding leaves in a grey image.
constexpr double kGreyColourfulness = 0.004;
/// The log odds from which an order is reported: about 86%. Below that, errors become too common.
constexpr double kOrderNamingOdds = 1.8;
/// Enough images to be sure, at a cost that does not grow with the batch.
constexpr Index kMostOrderImages = 24;

[[nodiscard]] OrderEstimate estimateOrder(std::span<const Thumbnail> thumbnails);
/// Combines the estimates from two sets of images.
[[nodiscard]] OrderEstimate pooledOrder(const OrderEstimate& one, const OrderEstimate& other);

} // namespace ti
