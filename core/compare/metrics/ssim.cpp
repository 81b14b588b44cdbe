#include "core/compare/metrics/ssim.hpp"

#include "core/compare/metrics/planes.hpp"
#include "core/platform/parallel.hpp"

#include <atomic>

namespace ti {
namespace {

double ssimOf(const cv::Mat& x, const cv::Mat& y, double peak) {
    // These constants, like C1 and C2 below, are those of Wang et al., 2004.
    constexpr int kWindow = 11;
    constexpr double kSigma = 1.5;
    const bool windowed = std::min(x.rows, x.cols) >= kWindow;
    const auto average = [&](const cv::Mat& values) {
        if (!windowed)
            return cv::Mat(1, 1, CV_32F, cv::mean(values));
        cv::Mat smooth;
        cv::GaussianBlur(values, smooth, {kWindow, kWindow}, kSigma);
        return smooth(cv::Rect(kWindow / 2, kWindow / 2, x.cols - kWindow + 1, x.rows - kWindow + 1));
    };
    // The values are centred first, so that float32 does not lose the variance of values that are far from zero.
    const double centre = cv::mean(x)[0];
    const cv::Mat u = (x - centre) / peak;
    const cv::Mat v = (y - centre) / peak;
    const cv::Mat meanU = average(u);
    const cv::Mat meanV = average(v);
    const cv::Mat variances = average(u.mul(u) + v.mul(v)) - meanU.mul(meanU) - meanV.mul(meanV);
    const cv::Mat covariance = average(u.mul(v)) - meanU.mul(meanV);
    const cv::Mat meanX = meanU + centre / peak;
    const cv::Mat meanY = meanV + centre / peak;
    constexpr double kC1 = 0.01 * 0.01;
    constexpr double kC2 = 0.03 * 0.03;
    const cv::Mat brightness = (2 * meanX.mul(meanY) + kC1) / (meanX.mul(meanX) + meanY.mul(meanY) + kC1);
    return cv::mean(brightness.mul((2 * covariance + kC2) / (variances + kC2)))[0];
}

} // namespace

void addSsim(Metrics& metrics, Index items, const AlignedItem& alignedItem) {
    // SSIM costs thirty times as much as all the other metrics together.
    constexpr Index kMostItems = 4;
    constexpr Index kLongestSide = 1024;
    metrics.ssimItems = std::min(items, kMostItems);
    std::vector<Moments> scores(metrics.ssimItems);
    std::atomic<bool> wasCropped = false;
    parallelFor(metrics.ssimItems, {}, [&](Index number) {
        const Aligned pair = alignedItem(spread(number, metrics.ssimItems, items));
        const Rect centre =
            Rect{(pair.b.width() - kLongestSide) / 2, (pair.b.height() - kLongestSide) / 2, kLongestSide, kLongestSide}
                .intersected(pair.b.bounds());
        if (centre != pair.b.bounds())
            wasCropped = true;
        for (Index c = 0; c < pair.b.channels(); ++c)
            scores[number].add(
                ssimOf(planeOf(cropped(pair.a, centre), pair.channels[c]) * pair.affine[c].gain + pair.affine[c].offset,
                       planeOf(cropped(pair.b, centre), c), metrics.peak));
    });
    metrics.ssimCropped = wasCropped;
    metrics.ssim = pooled(scores).count > 0 ? pooled(scores).mean : kNaN;
}

} // namespace ti
