#pragma once

#include "core/meaning/recipes/scaling.hpp"
#include "core/stats/scan.hpp"

namespace ti {

/// What is left to judge some items by, once a float resize, mixup or noise has erased their grid: the extremes and
/// moments of their content.
struct Bounds {
    /// The three colour channels, or all others pooled. Empty if one has no finite value.
    std::vector<Moments> channels;
    Index images = 1;
    DType precision = DType::Float32;
    bool hasNoise = false; ///< Whether a region was erased with random numbers.

    /// Over some items of a scanned view, with padded and erased regions left out. Of many, it takes a sample.
    [[nodiscard]] static Bounds of(const ImageView& view, const Statistics& statistics, std::span<const Index> items,
                                   DType precision);

    [[nodiscard]] bool isColour() const { return channels.size() == 3; }
    /// Whether they can say anything about this scaling. Pooled values cannot, if its channels differ.
    [[nodiscard]] bool bearOn(const Scaling& scaling) const {
        return isColour() || (!channels.empty() && scaling.isUniform());
    }
    /// The largest range of one channel.
    [[nodiscard]] double widest() const;
};

/// The image that a scaling implies for some bounds. Its extremes should lie at or inside 0 and 255, and its mean
/// and colour should be a photo's.
struct ImpliedImage {
    Moments levels;      ///< Pooled over the channels.
    double widest = 0;   ///< The largest range of one channel, in levels.
    double cast = 0;     ///< The largest distance of a channel's mean from the pooled one.
    double rounding = 0; ///< How far the values' precision may move a level.
    double nearestEnd = kInfinity;
    /// How many of the channels' extremes are 0 or 255 to the last digit, as a resize leaves burnt-out regions.
    Index endsHit = 0;
    double logDensity = 0; ///< Of the extremes and the cast, in the tensor's units.

    [[nodiscard]] static ImpliedImage by(const Scaling& scaling, const Bounds& bounds);

    [[nodiscard]] double range() const { return levels.max - levels.min; }
    [[nodiscard]] bool staysWithin(double overshoot) const;
    /// One end may be hit by chance, or by a black that several recipes share.
    [[nodiscard]] bool hitsEnds() const { return endsHit >= 2; }
    /// Whether it reaches both black and white, or nearly.
    [[nodiscard]] bool fillsRange() const;
};

/// What `ImpliedImage::logDensity` is for constants that are on no list, with their frequency counted in.
[[nodiscard]] double logDensityOfUnlisted(const Bounds& bounds);

} // namespace ti
