#pragma once

#include "core/compare/resample.hpp"
#include "core/diagnose/correction.hpp"

#include <set>

namespace ti {

/// In the order in which they are applied.
enum class CauseKind : std::uint8_t {
    Layout,
    Scrambled,
    RowLength,
    ByteOrder,
    BatchOrder,
    Orientation,
    Resize,
    Crop,
    Padding,
    Channels,
    ChannelOrder,
    Gamma,
    Scaling,
    Precision,
};

[[nodiscard]] std::string_view nameOf(CauseKind kind);

using CauseSet = std::set<CauseKind>;

struct Affine {
    double gain = 1;
    double offset = 0;

    [[nodiscard]] double operator()(double value) const { return value * gain + offset; }
    [[nodiscard]] Affine inverse() const { return gain == 0 ? Affine{} : Affine{1 / gain, -offset / gain}; }
    bool operator==(const Affine&) const = default;
};

/// Whole sizes and a filter that reproduce B, where some do.
struct Pipeline {
    Filter filter = Filter::PilBilinear;
    AxisPlan across;
    AxisPlan down;
    bool eightBit = true;

    [[nodiscard]] bool resizes() const { return across.resizes() || down.resizes(); }
};

/// Where A's pixels land in B.
struct Geometry {
    Rect source; ///< The part of A, once turned, that holds the picture.
    Rect shared; ///< The part of B that shows it.
    AxisWarp across;
    AxisWarp down;

    std::optional<Pipeline> pipeline;

    std::vector<double> fill; ///< B's values outside `shared`, if it is padded.
};

/// Stands in `ValueMap::channels` for the luma of A's three colours.
constexpr Index kLuma = -1;

/// How A's values become B's. Each vector has one entry for each of B's channels.
struct ValueMap {
    std::vector<Index> channels;
    std::vector<Affine> affine;
    /// What `affine` would be with no `scaling` cause: other than the identity if channels were swapped before a
    /// recipe.
    std::vector<Affine> unscaled;
    double gamma = 1; ///< Applied to A's levels.
    Scaling levelsOfA;

    [[nodiscard]] static ValueMap identity(Index channels);
    [[nodiscard]] bool scales() const { return affine != unscaled; }
};

/// A rounding that one side has been through.
struct Precision {
    DType dtype = DType::Float16; ///< UInt8 stands for whole levels of `levels`.
    Scaling levels;
    bool truncated = false;

    [[nodiscard]] double operator()(Index c, double value) const;
};

/// Turns A into B.
struct Chain {
    CauseSet causes;
    Correction repairOfB;
    std::vector<Index> itemOfA; ///< For each of B's items; empty if they are in step.
    Orientation orientation;
    std::optional<Geometry> geometry;
    ValueMap values;
    std::optional<Precision> precision;

    /// The chain with only some of its causes.
    [[nodiscard]] Chain only(const CauseSet& kept, const ImageView& b) const;
    [[nodiscard]] Index partnerOf(Index item) const { return itemOfA.empty() ? item : itemOfA[item]; }
};

/// One item of each side, element for element: channel `c` of `b` should be `affine[c]` of channel `channels[c]` of
/// `a`.
struct Aligned {
    ImageView a;
    ImageView b;
    std::vector<Index> channels;
    std::vector<Affine> affine;
    Rect regionOfB;

    /// A's side as B's channels and units.
    [[nodiscard]] ImageView expected() const;
};

/// Nothing if the sizes still differ. It copies only where a cause needs more than strides and an affine map.
[[nodiscard]] std::optional<Aligned> align(const Chain& chain, const ImageView& itemOfA, const ImageView& itemOfB);

/// The two items for showing: B with the chain's value and orientation causes undone, and A brought to its frame.
[[nodiscard]] std::pair<ImageView, ImageView> undone(const Chain& chain, const ImageView& itemOfA,
                                                     const ImageView& itemOfB);

} // namespace ti
