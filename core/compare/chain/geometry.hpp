#pragma once

#include "core/compare/chain/chain.hpp"
#include "core/compare/metrics/residual.hpp"
#include "core/ops/images/pad.hpp"
#include "core/ops/images/resize.hpp"

namespace ti {

/// Where A's pixels land in B: the causes resize, crop and padding.
struct Geometry {
    static constexpr Stage kStage = Stage::Place;

    Rect frame;  ///< All of B, once repaired.
    Rect source; ///< The part of A, once turned, that holds the image.
    Rect shared; ///< The part of B that shows it.
    AxisWarp across;
    AxisWarp down;
    std::optional<op::Resize> exact; ///< Whole sizes and a filter that reproduce B, where some do.
    std::vector<double> fill;        ///< B's values outside `shared`, if it is padded with a constant.
    op::PadMode padMode = op::PadMode::Constant;

    [[nodiscard]] bool isPadded() const { return !fill.empty() || padMode != op::PadMode::Constant; }
    void removePadding() {
        fill.clear();
        padMode = op::PadMode::Constant;
    }

    [[nodiscard]] bool resizesExactly() const { return exact && exact->resizes(); }
    /// The part of A, once turned, that `shared` shows, to the nearest pixel.
    [[nodiscard]] Rect shownPartOfA() const;
    void addTo(Alignment& alignment, const Chain& chain) const;
};

[[nodiscard]] inline Sizes sizesUnder(const Chain& chain) {
    return chain.find<Geometry>() != nullptr && chain.causes.contains(CauseId::Resize) ? Sizes::Changed : Sizes::Same;
}

} // namespace ti
