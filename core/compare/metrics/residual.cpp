#include "core/compare/metrics/residual.hpp"

#include "core/compare/metrics/metrics.hpp"
#include "core/compare/metrics/planes.hpp"

namespace ti {
namespace {

constexpr int kJpegBlock = 8;

/// The local contrast around each pixel.
cv::Mat localContrast(const cv::Mat& plane) {
    return blurred(cv::abs(plane - blurred(plane, 1.5)), 2);
}

float quantile(const cv::Mat& plane, double share) {
    std::vector<float> values(plane.begin<float>(), plane.end<float>());
    const auto at = values.begin() + static_cast<Index>(share * static_cast<double>(values.size() - 1));
    std::ranges::nth_element(values, at);
    return *at;
}

/// Measures JPEG compression, which zeroes the fine detail of each 8x8 luma block. The score is the share of zero DCT
/// coefficients on the block grid, minus the share half a block off the grid. It is near 0 for other images.
double jpegBlockScore(const cv::Mat& luma) {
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

/// Per-pixel maps of a pair's error and texture, in 8-bit levels and combined over the channels.
struct ErrorMaps {
    cv::Mat size;  ///< The mean absolute error.
    cv::Mat edges; ///< The local contrast of the expected image.
    /// The luma of each image, computed once as RGB and once as BGR.
    std::array<cv::Mat, 2> expectedLuma;
    std::array<cv::Mat, 2> actualLuma;
    double energy = 0;
    double blurredEnergy = 0;
    bool local = false; ///< Whether the error anywhere is more than resampling could leave.
};

ErrorMaps errorMapsOf(const Aligned& pair, double level) {
    // After blurring, a resampling error stays within these shares of each image's local contrast, plus a few levels.
    constexpr double kOfExpectedContrast = 1.5;
    constexpr double kOfActualContrast = 0.6;
    constexpr double kLocalLevels = 5;
    const auto zeros = [&] {
        return cv::Mat(cv::Mat::zeros(static_cast<int>(pair.b.height()), static_cast<int>(pair.b.width()), CV_32F));
    };
    ErrorMaps all{
        .size = zeros(), .edges = zeros(), .expectedLuma = {zeros(), zeros()}, .actualLuma = {zeros(), zeros()}};
    const Index channels = pair.b.channels();
    for (Index c = 0; c < channels; ++c) {
        const cv::Mat expected =
            (planeOf(pair.a, pair.channels[c]) * pair.affine[c].gain + pair.affine[c].offset) / level;
        const cv::Mat actual = planeOf(pair.b, c) / level;
        const cv::Mat error = actual - expected;
        const cv::Mat textured = localContrast(expected);
        const cv::Mat smoothError = blurred(error, 2);
        const cv::Mat allowed =
            kOfExpectedContrast * textured + kOfActualContrast * localContrast(actual) + kLocalLevels;
        // The outermost pixels depend on how each filter treats the border.
        const cv::Rect inner(2, 2, error.cols - 4, error.rows - 4);
        all.local = all.local || cv::countNonZero(cv::abs(smoothError(inner)) > allowed(inner)) > 0;
        all.energy += error.dot(error);
        // Truncating instead of rounding shifts all values by up to a level, which must not count as a change of tone.
        const cv::Mat centred = smoothError - std::clamp(cv::mean(error)[0], -1.0, 1.0);
        all.blurredEnergy += centred.dot(centred);
        all.size += cv::abs(error) / static_cast<double>(channels);
        all.edges += textured;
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
    // One 8-bit level, plus a margin for the 3% by which a recipe's per-channel stds differ.
    constexpr double kOneLevel = 1.05;
    // Noise, however faint, is as strong in flat areas as at edges, so resampling must be stronger at edges.
    constexpr double kStrongerAtEdges = 1.5;
    // Resampling leaves at most a quarter as much error in flat areas as at edges, whereas noise leaves as much.
    constexpr double kFollowsEdges = 0.55;
    // Blurring the error leaves at most half of a resampling error, but nearly all of a change of tone.
    constexpr double kVanishesUnderBlur = 0.7;
    // Resampling changes most pixels along edges, by at least a rounding step.
    constexpr double kWidespread = 0.4;
    // JPEG compression at quality 50 to 95 gives a block score of 0.15 or more, and resampling under 0.05.
    constexpr double kLeastJpegScore = 0.08;
    // Edges are the 20% of pixels with the most local contrast, and flat areas the 30% with the least.
    constexpr double kEdgeQuantile = 0.8;
    constexpr double kFlatQuantile = 0.3;
    // In 8-bit levels, the contrast below which an area has no texture, and the error below which it is unchanged.
    constexpr double kNoTexture = 0.01;
    constexpr double kNoChange = 0.05;
    // In a local change, the median error is under this share of the largest.
    constexpr double kMostlyUntouched = 0.1;
    // Rounding both images to 8 bits leaves an error of up to this many levels in flat areas.
    constexpr double kRounding = 0.4;
    if (level.is8Bit && measure(pair, {kOneLevel * level.size, 0}).withinTolerance())
        return Residual::UnderALevel;
    if (std::min(pair.b.width(), pair.b.height()) < 2 * kJpegBlock)
        return Residual::Other;

    const ErrorMaps maps = errorMapsOf(pair, level.size);
    const cv::Mat& size = maps.size;
    const cv::Mat& edges = maps.edges;
    // Exactly flat areas, such as padding and clipped highlights, show no noise, so they are left out.
    const cv::Mat textured = edges >= quantile(edges, kEdgeQuantile);
    const cv::Mat flat = (edges <= quantile(edges, kFlatQuantile)) & ((size > 0) | (edges > kNoTexture));
    if (cv::mean(size > kNoChange, textured)[0] < kWidespread * 255)
        return Residual::Local;
    if (std::sqrt(maps.blurredEnergy / maps.energy) > kVanishesUnderBlur) {
        const bool local = maps.local && quantile(size, 0.5) < kMostlyUntouched * cv::norm(size, cv::NORM_INF);
        return local ? Residual::Local : Residual::Other;
    }
    const auto jpegScoreOf = [](const std::array<cv::Mat, 2>& luma) {
        return std::max(jpegBlockScore(luma[0]), jpegBlockScore(luma[1]));
    };
    if (std::abs(jpegScoreOf(maps.expectedLuma) - jpegScoreOf(maps.actualLuma)) > kLeastJpegScore)
        return Residual::JpegBlocks;
    const double whereFlat = cv::mean(size, flat)[0];
    const double atEdges = cv::mean(size, textured)[0];
    const bool isStrongInFlatAreas = whereFlat - kRounding > kFollowsEdges * atEdges;
    const bool isWeakAtEdges = sizes == Sizes::Same && atEdges < kStrongerAtEdges * whereFlat;
    if (isStrongInFlatAreas || isWeakAtEdges)
        return Residual::Noise;
    // Resampling changes all channels together, so most of its error is in the luma. Chroma subsampling spares the
    // luma.
    constexpr double kLeastInLuma = 0.12;
    const auto lumaError = [&](std::size_t order) {
        return cv::norm(maps.actualLuma[order], maps.expectedLuma[order], cv::NORM_L2SQR);
    };
    if (pair.b.channels() == 3 && 3 * std::min(lumaError(0), lumaError(1)) < kLeastInLuma * maps.energy)
        return Residual::ColourDetail;
    return maps.local ? Residual::Local : Residual::Resampling;
}

} // namespace ti
