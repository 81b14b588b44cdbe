#pragma once

#include "core/tensor/elements.hpp"

#include <cmath>
#include <limits>
#include <vector>

/// Smoothness measures of memory as a flat sequence of elements, for use before any shape is trusted. A "gap" is the
/// absolute difference between two elements, and a "lag" is how many elements apart they are. All measures use a fixed
/// sample of the elements.
namespace ti {

/// A sum of gaps that are each below this limit cannot overflow.
template <class Real>
constexpr Real kLargestGap = std::numeric_limits<Real>::max() / 3e8F;

/// The absolute difference. NaN, Inf and huge differences count as 0, so that a few of them cannot dominate a sum.
template <class Real>
[[nodiscard]] Real finiteGap(Real left, Real right) {
    const Real gap = std::abs(left - right);
    return gap < kLargestGap<Real> ? gap : 0;
}

struct Sequence {
    const std::byte* data = nullptr;
    Encoding encoding;
    Index size = 0;

    [[nodiscard]] const std::byte* address(Index at) const { return data + at * sizeOf(encoding.dtype); }
    [[nodiscard]] double at(Index at) const { return readElement(encoding, address(at)); }
    [[nodiscard]] Sequence part(Index first, Index count) const { return {address(first), encoding, count}; }
    void read(Index first, std::span<float> out) const {
        readElements(encoding, address(first), sizeOf(encoding.dtype), out);
    }
};

struct Texture {
    /// Whether the values are finite and of similar magnitude. Bytes that are read as the wrong dtype hardly ever are.
    bool plausible = false;
    /// The mean gap between neighbours divided by the mean gap between distant values: about 0.1 for a photo, and 1 for
    /// noise.
    double roughness = 1;
    /// The share of the sampled runs that hold one value or one colour, as in a mask or on a page.
    double flatShare = 0;
};

/// Neighbours are `lag` elements apart. If `lag` is 0, they are 1, 3 or 4 elements apart, whichever is smoothest.
[[nodiscard]] Texture textureOf(const Sequence& sequence, Index lag = 0);

/// Whether each byte resembles its neighbours, which is true of 8-bit pixels but of no wider type.
[[nodiscard]] bool looksLikeBytePixels(const std::byte* data, Index size);

/// The mean gap between elements `lag` apart, taken at `first` and every `step` elements after it.
[[nodiscard]] double meanGap(const Sequence& sequence, Index first, Index step, Index lag);

/// The mean gap between elements for each lag below `lags`. The row length shows as a dip.
[[nodiscard]] std::vector<double> gapsByLag(const Sequence& sequence, Index lags);

/// The correlation between the gradients of the first `count` elements and the gradients `distance` elements further
/// on.
[[nodiscard]] double edgeCorrelation(const Sequence& sequence, Index count, Index distance);

} // namespace ti
