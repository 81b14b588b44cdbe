#pragma once

#include "core/stats/moments.hpp"
#include "core/tensor/image_view.hpp"

#include <opencv2/imgproc.hpp>

/// OpenCV helpers for the source files of compare/. No other header may include this one.
namespace ti {

/// One channel as float32, with NaN and Inf as 0.
[[nodiscard]] inline cv::Mat planeOf(const ImageView& item, Index c) {
    constexpr float kLargest = 1e30F; // Leaves room for the sums of a filter in float32.
    cv::Mat plane(static_cast<int>(item.height()), static_cast<int>(item.width()), CV_32F);
    for (int y = 0; y < plane.rows; ++y) {
        const std::span row(plane.ptr<float>(y), plane.cols);
        item.readRow(c, y, 0, row);
        for (float& value : row)
            value = std::abs(value) < kLargest ? value : 0;
    }
    return plane;
}

[[nodiscard]] inline cv::Mat blurred(const cv::Mat& plane, double sigma) {
    cv::Mat result;
    cv::GaussianBlur(plane, result, {}, sigma, sigma, cv::BORDER_REPLICATE);
    return result;
}

} // namespace ti
