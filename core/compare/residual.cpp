#include "core/compare/residual.hpp"

#include "core/compare/planes.hpp"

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
/// grid, less the share half a block off it: near 0 for any other picture.
double jpegTrace(const cv::Mat& luma) {
    constexpr int kLongestSide = 256;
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

} // namespace

std::string_view describe(Residual residual) {
    constexpr std::array<std::string_view, 6> kWords{"nothing",
                                                     "resampling noise along the edges",
                                                     "noise, as strong in flat areas as at edges",
                                                     "8x8 blocks, as from JPEG compression",
                                                     "a local change",
                                                     "a smooth change of tone or colour"};
    return kWords[static_cast<std::size_t>(residual)];
}

Residual classifyResidual(const Aligned& pair, double level) {
    // Resampling leaves flat areas a quarter of the error at edges or less; noise leaves them the same.
    constexpr double kFollowsEdges = 0.55;
    // Blur leaves up to half of a resampling error, and nearly all of a change of tone.
    constexpr double kVanishesUnderBlur = 0.7;
    // Resampling changes most pixels along edges, by at least a rounding step.
    constexpr double kWidespread = 0.4;
    // Compression at quality 50 to 95 leaves a trace of 0.15 and more, and resampling under 0.05.
    constexpr double kJpegTrace = 0.08;
    // Blurred, a resampling error stays within the local contrast plus a few levels.
    constexpr double kLocalLevels = 5;
    if (std::min(pair.b.width(), pair.b.height()) < 2 * kJpegBlock)
        return Residual::Other;

    bool local = false;
    double energy = 0;
    double blurredEnergy = 0;
    cv::Mat size = cv::Mat::zeros(static_cast<int>(pair.b.height()), static_cast<int>(pair.b.width()), CV_32F);
    cv::Mat edges = size.clone();
    // The expected and the actual picture's, each for RGB and for BGR.
    std::array<cv::Mat, 4> lumas{size.clone(), size.clone(), size.clone(), size.clone()};
    for (Index c = 0; c < pair.b.channels(); ++c) {
        const cv::Mat expected =
            (planeOf(pair.a, pair.channels[c]) * pair.affine[c].gain + pair.affine[c].offset) / level;
        const cv::Mat actual = planeOf(pair.b, c) / level;
        const cv::Mat error = actual - expected;
        const cv::Mat busy = busyness(expected);
        const cv::Mat smoothError = blurred(error, 2);
        const cv::Mat allowed = 1.5 * busy + 0.6 * busyness(actual) + kLocalLevels;
        // The outermost pixels depend on how each filter treats the border.
        const cv::Rect inner(2, 2, error.cols - 4, error.rows - 4);
        local = local || cv::countNonZero(cv::abs(smoothError(inner)) > allowed(inner)) > 0;
        energy += error.dot(error);
        // Rounding down rather than to nearest shifts everything by up to a level, which is no change of tone.
        const cv::Mat centred = smoothError - std::clamp(cv::mean(error)[0], -1.0, 1.0);
        blurredEnergy += centred.dot(centred);
        size += cv::abs(error) / static_cast<double>(pair.b.channels());
        edges += busy;
        constexpr Triple kBt601{0.299, 0.587, 0.114};
        for (std::size_t at = 0; at < lumas.size() && c < 3; ++at)
            lumas[at] += (at % 2 == 0 ? expected : actual) * (pair.b.channels() < 3 ? 1 : kBt601[at < 2 ? c : 2 - c]);
    }
    // Areas that are exactly flat, such as padding and burnt highlights, take no noise and say nothing.
    const cv::Mat busy = edges >= quantile(edges, 0.8);
    const cv::Mat flat = (edges <= quantile(edges, 0.3)) & ((size > 0) | (edges > 0.01));
    if (cv::mean(size > 0.05, busy)[0] < kWidespread * 255)
        return Residual::Local;
    if (std::sqrt(blurredEnergy / energy) > kVanishesUnderBlur)
        return local && quantile(size, 0.5) < 0.1 * cv::norm(size, cv::NORM_INF) ? Residual::Local : Residual::Other;
    if (std::abs(std::max(jpegTrace(lumas[0]), jpegTrace(lumas[2])) -
                 std::max(jpegTrace(lumas[1]), jpegTrace(lumas[3]))) > kJpegTrace)
        return Residual::JpegBlocks;
    // Up to 0.4 levels in flat areas is the rounding of each side to 8 bits.
    if (cv::mean(size, flat)[0] - 0.4 > kFollowsEdges * cv::mean(size, busy)[0])
        return Residual::Noise;
    return local ? Residual::Local : Residual::Resampling;
}

} // namespace ti
