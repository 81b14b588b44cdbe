#pragma once

#include "core/tensor/elements.hpp"

#include <cmath>
#include <limits>
#include <vector>

/// Measures of memory as one run of elements, before any shape is believed. They all work on fixed samples.
namespace ti {

/// A sum of gaps below this cannot overflow.
template <class Real>
constexpr Real kLargestGap = std::numeric_limits<Real>::max() / 3e8F;

/// NaN, Inf and huge values count as no gap, so that a few of them cannot drown the rest.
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
    /// The values are finite and of sizes that belong together, as bytes of another type hardly ever are.
    bool tame = false;
    /// The gap between neighbours over that between distant values: about 0.1 for a photo, 1 for noise.
    double roughness = 1;
};

/// Neighbours are 1, 3 or 4 elements apart, whichever is smoothest, unless `lag` says.
[[nodiscard]] Texture textureOf(const Sequence& sequence, Index lag = 0);

/// Whether each single byte resembles its neighbours, as in 8-bit pixels and in no wider type.
[[nodiscard]] bool looksLikeBytePixels(const std::byte* data, Index size);

/// The mean gap between elements `lag` apart, taken at `first` and every `step` elements after it.
[[nodiscard]] double meanGap(const Sequence& sequence, Index first, Index step, Index lag);

/// The mean gap between elements for each lag below `lags`. The row length shows as a dip.
[[nodiscard]] std::vector<double> gapsByLag(const Sequence& sequence, Index lags);

/// The correlation of the steps between neighbours in the first `count` elements with those `distance` further on.
[[nodiscard]] double edgeCorrelation(const Sequence& sequence, Index count, Index distance);

} // namespace ti
