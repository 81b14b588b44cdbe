#pragma once

#include "core/compare/chain/chain.hpp"
#include "core/compare/metrics/residual.hpp"
#include "core/ops/images/pad.hpp"
#include "core/ops/images/resize.hpp"

namespace ti {

/// Where A's pixels land in B: the causes resize, crop and padding.
struct Geometry {
    static constexpr Stage kStage = Stage::Geometry;

    Rect frame;  ///< The bounds of B, after any repair.
    Rect source; ///< The part of the reoriented A that holds the image.
    Rect shared; ///< The part of B that shows `source`.
    AxisWarp across;
    AxisWarp down;
    std::optional<op::Resize> exact; ///< The integer sizes and the filter that reproduce B, if any were found.
    std::vector<double> fill;        ///< B's values outside `shared`, if it is padded with a constant.
    op::PadMode padMode = op::PadMode::Constant;

    [[nodiscard]] bool isPadded() const { return !fill.empty() || padMode != op::PadMode::Constant; }
    void removePadding() {
        fill.clear();
        padMode = op::PadMode::Constant;
    }

    [[nodiscard]] bool resizesExactly() const { return exact && exact->resizes(); }
    /// The part of the reoriented A that `shared` shows, to the nearest pixel.
    [[nodiscard]] Rect shownPartOfA() const;
    /// Whether A is the crop: B shows all of A, and more of the scene around it.
    [[nodiscard]] bool showsMoreThanA() const;
    void addTo(Alignment& alignment, const Chain& chain) const;
};

[[nodiscard]] inline Sizes sizesUnder(const Chain& chain) {
    return chain.find<Geometry>() != nullptr && chain.causes.contains(CauseId::Resize) ? Sizes::Changed : Sizes::Same;
}

} // namespace ti
