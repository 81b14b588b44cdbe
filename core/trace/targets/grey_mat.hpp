#pragma once

#include "core/trace/targets/motion_fit.hpp"

#include <opencv2/core.hpp>

namespace ti {

/// Shares the image's memory, and must not be written to.
[[nodiscard]] inline cv::Mat matOf(const GreyImage& image) {
    return cv::Mat(image.values).reshape(1, image.height);
}

/// From the original's coordinates to those of a copy of this size.
[[nodiscard]] inline Motion toCopy(const GreyImage& image, const cv::Mat& copy) {
    return Motion::resizing(image.sides, {static_cast<double>(copy.cols), static_cast<double>(copy.rows)});
}

/// The image with about `scale` pixels for each of the original's, but no more than it has.
[[nodiscard]] cv::Mat shrunk(const GreyImage& image, double scale);

} // namespace ti
