#pragma once

#include "core/meaning/recipes/scaling.hpp"
#include "core/stats/scan.hpp"

namespace ti {

/// The extremes and moments of some items' content. They are the only evidence of the recipe once a float resize, mixup
/// or noise has moved the values off their quantization grid.
struct Bounds {
    /// The three colour channels, or for other data all channels pooled. Empty if a channel has no finite value.
    std::vector<Moments> channels;
    Index images = 1;
    DType precision = DType::Float32;
    bool hasNoise = false; ///< Whether a region was erased with random numbers.

    /// Measures some items of a scanned view, without padded and erased regions. If there are many items, it takes a
    /// sample.
    [[nodiscard]] static Bounds of(const ImageView& view, const Statistics& statistics, std::span<const Index> items,
                                   DType precision);

    [[nodiscard]] bool isColour() const { return channels.size() == 3; }
    /// Whether these bounds can test a scaling. Pooled values cannot test one whose constants differ between channels.
    [[nodiscard]] bool canTest(const Scaling& scaling) const {
        return isColour() || (!channels.empty() && scaling.isUniform());
    }
    /// The largest range of one channel.
    [[nodiscard]] double widest() const;
};

/// The statistics of the 0..255 image that results from undoing a scaling on some bounds. If the scaling is right, the
/// extremes lie within 0..255, and the mean and the colour cast are those of a photo.
struct ImpliedImage {
    Moments levels;      ///< Pooled over the channels.
    double widest = 0;   ///< The largest range of one channel, in levels.
    double cast = 0;     ///< The colour cast: the largest distance of a channel's mean from the pooled mean.
    double rounding = 0; ///< How far the values' precision may move a level.
    double nearestEnd = kInfinity;
    /// How many of the channels' extremes are exactly 0 or 255, as saturated regions still are after a resize.
    Index endsHit = 0;
    double logDensity = 0; ///< The log likelihood of the extremes and the cast, as a density in the tensor's units.

    [[nodiscard]] static ImpliedImage by(const Scaling& scaling, const Bounds& bounds);

    [[nodiscard]] double range() const { return levels.max - levels.min; }
    [[nodiscard]] bool staysWithin(double overshoot) const;
    /// Two hits are needed, since one may be chance, or a black that several recipes share.
    [[nodiscard]] bool hitsEnds() const { return endsHit >= 2; }
    /// Whether it reaches both black and white, or nearly.
    [[nodiscard]] bool fillsRange() const;
};

/// The counterpart of `ImpliedImage::logDensity` for constants of no known recipe, including their prior frequency.
[[nodiscard]] double logDensityOfUnlisted(const Bounds& bounds);

} // namespace ti
