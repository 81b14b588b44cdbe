#include "core/io/dumps/byte_clues.hpp"

#include <algorithm>

namespace ti {
namespace {

constexpr Index kClueSamples = 1024;
/// Fewer bytes than this cannot be an image.
constexpr Index kFewestClueBytes = 128;

/// Whether all values are whole 8-bit levels divided by `divisor`, as nearly as float16 can hold them.
bool areLevelsOver(const std::vector<double>& values, double divisor) {
    constexpr double kRounding = 0x1p-8; // This is relative to the level. The smallest float16 values are this coarse.
    return std::ranges::all_of(values, [&](double value) {
        const double level = value * divisor;
        return level < 256 && std::abs(level - std::round(level)) < kRounding * level;
    });
}

} // namespace

double meanDistanceFrom128(const Sequence& bytes, Index first, Index step) {
    double sum = 0;
    for (Index at = 0; at < kClueSamples; ++at)
        sum += std::abs(bytes.at(first + step * scatter(at, bytes.size / step)) - 128);
    return sum / kClueSamples;
}

std::optional<YuvFormat> interleavedYuvIn(const Sequence& bytes) {
    // A vivid photo's chroma stays this near to 128 on average. The high bytes of 16-bit floats are 60 away.
    constexpr double kLargestChromaDistance = 48;
    // Neighbours in the busiest photos are about 30 levels apart, and random bytes 85.
    constexpr double kBusiestLuma = 34;
    // In a grey or planar image, a byte is closer in value to the next byte than to the one after that.
    constexpr double kLumaToChromaJump = 1.25;
    if (bytes.size < kFewestClueBytes || bytes.size % 4 != 0)
        return std::nullopt;
    for (const Index luma : {0, 1}) {
        const Index chroma = 1 - luma;
        const auto lumaGap = [&](Index lag) { return meanGap(bytes, luma, 2, lag); };
        const auto chromaGap = [&](Index lag) { return meanGap(bytes, chroma, 2, lag); };
        // In luma the gap grows with the lag, whereas with three or four interleaved channels it drops at each whole
        // pixel.
        const bool isLuma = lumaGap(2) < kBusiestLuma && lumaGap(2) < lumaGap(4) && lumaGap(2) < lumaGap(6);
        const bool isChroma = meanDistanceFrom128(bytes, chroma, 2) < kLargestChromaDistance &&
                              chromaGap(4) <= chromaGap(2) && chromaGap(4) < lumaGap(4);
        if (isLuma && isChroma && lumaGap(1) > kLumaToChromaJump * lumaGap(2))
            return luma == 0 ? YuvFormat::Yuyv : YuvFormat::Uyvy;
    }
    return std::nullopt;
}

bool looksLikeSensorCounts(const Sequence& bytes) {
    // Read as float16, counts up to 12,288 stay below this value, and the brightest part of an image hardly ever does.
    constexpr double kDimmestImage = 0.125;
    // Larger counts spread over more powers of two than an image's 255 levels can.
    constexpr double kWidestImage = 1024;
    if (bytes.size < kFewestClueBytes)
        return false;
    const Sequence halves{bytes.data, {DType::Float16}, bytes.size / 2};
    std::vector<double> values;
    for (Index at = 0; at < kClueSamples; ++at) {
        const double value = halves.at(scatter(at, halves.size));
        if (!(value >= 0))
            return false;
        if (value > 0)
            values.push_back(value);
    }
    // A dark image, or an image that was divided by 255 twice, still has values on the 8-bit levels.
    if (areLevelsOver(values, 255) || areLevelsOver(values, 255 * 255))
        return false;
    std::ranges::sort(values);
    const std::size_t tail = values.size() / 20;
    return values.back() < kDimmestImage || values[values.size() - 1 - tail] > kWidestImage * values[tail];
}

} // namespace ti
