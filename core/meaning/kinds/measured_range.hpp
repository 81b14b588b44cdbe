#pragma once

#include "core/stats/moments.hpp"
#include "core/tensor/image_view.hpp"

#include <optional>

namespace ti {

/// The range of the measurements in a map or a volume, without its no-data values.
struct MeasuredRange {
    double low = 0;
    double high = 1;
    std::optional<double> noData; ///< The value that stands where nothing was measured.
    bool trimmed = false;         ///< Whether some values lie beyond `low` and `high`.

    /// `all` are the moments of the whole view. The percentiles come from a fixed sample of the values.
    [[nodiscard]] static MeasuredRange of(const ImageView& view, const Moments& all);
    /// As `of`, for use before any scan: the extremes of the sample stand in for the true ones.
    [[nodiscard]] static MeasuredRange ofSample(const ImageView& view);
};

/// Whether this is one of the markers that files and sensors store where they have no measurement.
[[nodiscard]] bool isNoDataValue(double value);

} // namespace ti
