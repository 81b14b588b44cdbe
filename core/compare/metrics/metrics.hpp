#pragma once

#include "core/base/control.hpp"
#include "core/compare/chain/aligned.hpp"
#include "core/stats/kernels.hpp"

namespace ti {

struct Tolerance {
    double absolute = 1e-5;
    double relative = 1e-4;

    bool operator==(const Tolerance&) const = default;
};

/// Error sums over pairs of elements. NaN equals only NaN, and Inf only the same Inf; neither is added to any sum.
struct Errors {
    ErrorSums sums;
    Index count = 0;
    Index unmatched = 0; ///< Pairs in which only one value is NaN or Inf. They count as out of tolerance.

    void merge(const Errors& other);
    [[nodiscard]] double largest() const { return sums.largest; }
    [[nodiscard]] double mean() const { return sums.absolute / static_cast<double>(count); }
    [[nodiscard]] double rms() const;
    [[nodiscard]] double cosine() const;
    [[nodiscard]] double psnr(double peak) const;
    [[nodiscard]] double shareOutside() const { return sums.outside / static_cast<double>(count); }
};

struct Metrics {
    Errors all;
    std::vector<Errors> channels;
    std::optional<Position> worst;   ///< The place in B of the largest error, or of the first unmatched NaN or Inf.
    std::vector<Index> itemsOutside; ///< The items that have an element out of tolerance.
    double peak = 1;
    std::optional<Scaling> levels; ///< The recipe by which errors are also given in 8-bit levels.
    double ssim = 1;
    Index ssimItems = 0;
    bool ssimCropped = false;

    [[nodiscard]] bool withinTolerance() const { return all.sums.outside == 0; }
    /// The errors over all channels, converted to 8-bit levels. Requires `levels`.
    [[nodiscard]] Errors inLevels() const;
};

using AlignedItem = std::function<Aligned(Index item)>;

/// Covers every element of `items` pairs, on all cores. Leaves `peak`, `levels` and SSIM to the caller.
[[nodiscard]] Metrics measure(Index items, const AlignedItem& alignedItem, Tolerance tolerance,
                              const Control& control = {});
[[nodiscard]] Metrics measure(const Aligned& pair, Tolerance tolerance);

} // namespace ti
