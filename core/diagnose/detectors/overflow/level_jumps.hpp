#pragma once

#include "core/meaning/recipes/scaling.hpp"
#include "core/tensor/image_view.hpp"

#include <bitset>

/// Overflow cuts a smooth image at one level, so that neighbours which were close lie at opposite ends of the range.
/// Such a pair of neighbours is called a cut here. Text, sharpening and solarizing give cuts too, but differ in what
/// lies around them. A small network that weighs the counts below tells them apart.
namespace ti {

constexpr int kLevels = 256;

/// Counts over pairs of neighbouring pixels in one channel.
struct LevelJumps {
    static constexpr std::size_t kFeatures = 16;

    Index pairs = 0;
    Index cuts = 0;
    Index cutsAtAnEnd = 0; ///< With a pixel at exactly 0 or 255.
    Index narrowCuts = 0;  ///< Within ten levels of the full range.
    Index longJumps = 0;   ///< Somewhat shorter than a cut.
    Index mediumJumps = 0;
    Index sawteeth = 0; ///< Cuts from which the levels run on towards the middle on both sides.
    /// On the dark and on the bright side of the cuts: how often the next level runs towards the middle, or away from
    /// it.
    std::array<Index, 2> inwards{};
    std::array<Index, 2> outwards{};
    std::array<Index, kLevels> histogram{};
    std::bitset<kLevels> levelsAtCuts;
    /// Differences whose running sum gives `jumpsByBoundary`.
    std::array<Index, kLevels + 1> crossings{};
    std::vector<int> steps; ///< Each pair's difference, the shorter way round the circle of levels.

    /// Adds the pair `from` and `to`. `before` and `after` are the next pixels on either side, in the same line.
    void add(int before, int from, int to, int after);

    /// The logarithms of the counts, which are the model's inputs. Their differences are ratios.
    [[nodiscard]] std::array<double, kFeatures> features() const;
    /// The model's probability that the cuts come from an overflow.
    [[nodiscard]] double chanceOfOverflow() const;
    /// For the boundary below each level, how many pairs would jump if the circle of levels were opened there.
    [[nodiscard]] std::array<Index, kLevels + 1> jumpsByBoundary() const;
};

/// Where pairs are sampled: in this many runs along the rows, each of at most this length.
struct JumpSampling {
    Index runs;
    Index length;
};

/// This is enough to see a short contour.
constexpr JumpSampling kThoroughSampling{64, 160};

/// Whether the sampled pairs of any channel hold a contour's worth of cuts. It is far quicker than `countJumps`.
[[nodiscard]] bool hasManyCuts(const ImageView& item, const Scaling& scaling, JumpSampling sampling);
[[nodiscard]] std::vector<LevelJumps> countJumps(const ImageView& item, const Scaling& scaling);

} // namespace ti
