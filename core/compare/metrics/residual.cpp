#include "core/compare/metrics/residual.hpp"

#include "core/compare/metrics/metrics.hpp"
#include "core/compare/metrics/planes.hpp"

namespace ti {
namespace {

constexpr int kJpegBlock = 8;

/// How much a plane varies around each pixel.
cv::Mat busyness(const cv::Mat& plane) {
    return blurred(cv::abs(plane - blurred(plane, 1.5)), 2);
}

float quantile(const cv::Mat& plane, double share) {
    std::vector<float> values(plane.begin<float>(), plane.end<float>());
    const auto at = values.begin() + static_cast<Index>(share * static_cast<double>(values.size() - 1));
    std::ranges::nth_element(values, at);
    return *at;
}

/// JPEG zeroes the fine detail of each 8x8 block of luma. This is the share of DCT coefficients that are zero on its
/// grid, less the share half a block off it: near 0 for any other image.
double jpegTrace(const cv::Mat& luma) {
    constexpr int kLongestSide = 256;
    // Rounding the pixels to 8 bits leaves a zeroed coefficient under this.
    constexpr double kZeroAfterRounding = 0.6;
    std::array<Moments, 2> zeros;
    cv::Mat coefficients;
    for (int phase = 0; phase < 2; ++phase) {
        for (int y = phase * kJpegBlock / 2; y + kJpegBlock <= std::min(luma.rows, kLongestSide); y += kJpegBlock) {
            for (int x = phase * kJpegBlock / 2; x + kJpegBlock <= std::min(luma.cols, kLongestSide); x += kJpegBlock) {
                cv::dct(luma(cv::Rect(x, y, kJpegBlock, kJpegBlock)), coefficients);
                zeros[phase].add(cv::mean(cv::abs(coefficients) < kZeroAfterRounding)[0] / 255);
            }
        }
    }
    return zeros[0].mean - zeros[1].mean;
}

/// A pair's error and texture, in levels and summed over the channels.
struct Measures {
    cv::Mat size;  ///< The mean absolute error.
    cv::Mat edges; ///< How busy the expected image is.
    /// The expected and the actual image's, each for RGB and for BGR.
    std::array<cv::Mat, 2> expectedLuma;
    std::array<cv::Mat, 2> actualLuma;
    double energy = 0;
    double blurredEnergy = 0;
    bool local = false; ///< Whether the error anywhere is more than resampling could leave.
};

Measures measuresOf(const Aligned& pair, double level) {
    // Blurred, a resampling error stays within these shares of each side's local contrast, plus a few levels.
    constexpr double kOfExpectedContrast = 1.5;
    constexpr double kOfActualContrast = 0.6;
    constexpr double kLocalLevels = 5;
    const auto zeros = [&] {
        return cv::Mat(cv::Mat::zeros(static_cast<int>(pair.b.height()), static_cast<int>(pair.b.width()), CV_32F));
    };
    Measures all{
        .size = zeros(), .edges = zeros(), .expectedLuma = {zeros(), zeros()}, .actualLuma = {zeros(), zeros()}};
    const Index channels = pair.b.channels();
    for (Index c = 0; c < channels; ++c) {
        const cv::Mat expected =
            (planeOf(pair.a, pair.channels[c]) * pair.affine[c].gain + pair.affine[c].offset) / level;
        const cv::Mat actual = planeOf(pair.b, c) / level;
        const cv::Mat error = actual - expected;
        const cv::Mat busy = busyness(expected);
        const cv::Mat smoothError = blurred(error, 2);
        const cv::Mat allowed = kOfExpectedContrast * busy + kOfActualContrast * busyness(actual) + kLocalLevels;
        // The outermost pixels depend on how each filter treats the border.
        const cv::Rect inner(2, 2, error.cols - 4, error.rows - 4);
        all.local = all.local || cv::countNonZero(cv::abs(smoothError(inner)) > allowed(inner)) > 0;
        all.energy += error.dot(error);
        // Rounding down rather than to nearest shifts everything by up to a level, which is no change of tone.
        const cv::Mat centred = smoothError - std::clamp(cv::mean(error)[0], -1.0, 1.0);
        all.blurredEnergy += centred.dot(centred);
        all.size += cv::abs(error) / static_cast<double>(channels);
        all.edges += busy;
        for (std::size_t order = 0; order < 2 && c < 3; ++order) {
            const Index colour = order == 0 ? c : 2 - c;
            const double weight = channels < 3 ? 1 : kLumaWeights[colour];
            all.expectedLuma[order] += expected * weight;
            all.actualLuma[order] += actual * weight;
        }
    }
    return all;
}

} // namespace

Residual classifyResidual(const Aligned& pair, Level level, Sizes sizes) {
    // One level, and the 3% by which the channels of a recipe differ.
    constexpr double kOneLevel = 1.05;
    // Noise is as strong in flat areas as at edges, however faint it is.
    constexpr double kStrongerAtEdges = 1.5;
    // Resampling leaves flat areas a quarter of the error at edges or less; noise leaves them the same.
    constexpr double kFollowsEdges = 0.55;
    // Blur leaves up to half of a resampling error, and nearly all of a change of tone.
    constexpr double kVanishesUnderBlur = 0.7;
    // Resampling changes most pixels along edges, by at least a rounding step.
    constexpr double kWidespread = 0.4;
    // Compression at quality 50 to 95 leaves a trace of 0.15 and more, and resampling under 0.05.
    constexpr double kJpegTrace = 0.08;
    // The busiest fifth of an image is its edges, and the calmest three tenths its flat areas.
    constexpr double kBusyQuantile = 0.8;
    constexpr double kFlatQuantile = 0.3;
    // In levels: less than the first is no texture, and less than the second no change.
    constexpr double kNoTexture = 0.01;
    constexpr double kNoChange = 0.05;
    // In a local change, the median error is under this share of the largest.
    constexpr double kMostlyUntouched = 0.1;
    // The rounding of each side to 8 bits leaves up to this many levels in flat areas.
    constexpr double kRounding = 0.4;
    if (level.isReal && measure(pair, {kOneLevel * level.size, 0}).withinTolerance())
        return Residual::UnderALevel;
    if (std::min(pair.b.width(), pair.b.height()) < 2 * kJpegBlock)
        return Residual::Other;

    const Measures measures = measuresOf(pair, level.size);
    const cv::Mat& size = measures.size;
    const cv::Mat& edges = measures.edges;
    // Areas that are exactly flat, such as padding and burnt highlights, take no noise and say nothing.
    const cv::Mat busy = edges >= quantile(edges, kBusyQuantile);
    const cv::Mat flat = (edges <= quantile(edges, kFlatQuantile)) & ((size > 0) | (edges > kNoTexture));
    if (cv::mean(size > kNoChange, busy)[0] < kWidespread * 255)
        return Residual::Local;
    if (std::sqrt(measures.blurredEnergy / measures.energy) > kVanishesUnderBlur) {
        const bool local = measures.local && quantile(size, 0.5) < kMostlyUntouched * cv::norm(size, cv::NORM_INF);
        return local ? Residual::Local : Residual::Other;
    }
    const auto traceIn = [](const std::array<cv::Mat, 2>& luma) {
        return std::max(jpegTrace(luma[0]), jpegTrace(luma[1]));
    };
    if (std::abs(traceIn(measures.expectedLuma) - traceIn(measures.actualLuma)) > kJpegTrace)
        return Residual::JpegBlocks;
    const double whereFlat = cv::mean(size, flat)[0];
    const double atEdges = cv::mean(size, busy)[0];
    if (whereFlat - kRounding > kFollowsEdges * atEdges ||
        (sizes == Sizes::Same && atEdges < kStrongerAtEdges * whereFlat))
        return Residual::Noise;
    // Resampling moves all channels together, so most of its error is in the luma. Subsampled chroma leaves that alone.
    constexpr double kLeastInLuma = 0.12;
    const auto lumaError = [&](std::size_t order) {
        return cv::norm(measures.actualLuma[order], measures.expectedLuma[order], cv::NORM_L2SQR);
    };
    if (pair.b.channels() == 3 && 3 * std::min(lumaError(0), lumaError(1)) < kLeastInLuma * measures.energy)
        return Residual::ColourDetail;
    return measures.local ? Residual::Local : Residual::Resampling;
}

} // namespace ti
