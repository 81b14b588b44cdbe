#pragma once

#include "core/stats/moments.hpp"
#include "core/tensor/image_view.hpp"

#include <optional>

namespace ti {

/// What the measurements of a map or a volume span, with the values that are none set aside.
struct MeasuredRange {
    double low = 0;
    double high = 1;
    std::optional<double> noData; ///< The value that stands where nothing was measured.
    bool trimmed = false;         ///< Whether some values lie beyond `low` and `high`.

    /// `all` are the view's own figures. It takes a fixed sample of the values.
    [[nodiscard]] static MeasuredRange of(const ImageView& view, const Moments& all);
    /// The same before any scan, with the sample's extremes for the true ones.
    [[nodiscard]] static MeasuredRange ofSample(const ImageView& view);
};

/// What files and sensors store where they have no measurement.
[[nodiscard]] bool isNoDataValue(double value);

} // namespace ti
