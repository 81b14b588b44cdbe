#include "core/tensor/sequence.hpp"
#include "core/tensor/gap_kernel.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

namespace ti {
namespace {

/// Samples come in short runs, each of which costs one cache miss.
constexpr Index kRuns = 48;
constexpr Index kRunLength = 24;
constexpr std::array<Index, 3> kPixelLags{1, 3, 4};

std::vector<float> sampleRuns(const Sequence& sequence) {
    if (sequence.size < kRunLength)
        return {};
    std::vector<float> values(kRuns * kRunLength);
    for (Index run = 0; run < kRuns; ++run) // A multiple of 12 keeps three and four channels in step.
        sequence.read(scatter(run, sequence.size - kRunLength + 1) / 12 * 12,
                      std::span(values).subspan(run * kRunLength, kRunLength));
    return values;
}

bool areTame(const std::vector<float>& values, DType dtype) {
    // Pixels of any scaling lie within these, with room for a factor of 255 either way.
    constexpr float kLargest = 1e7F;
    constexpr float kSmallest = 1e-12F;
    // Nine in ten sizes of an image's values lie within 2^12 of each other; 2^16 leaves room.
    constexpr float kWidestSpread = 65536;
    constexpr float kLargestWideInteger = 65535;
    std::vector<float> sizes;
    Index wild = 0;
    for (const float value : values) {
        const float size = std::abs(value);
        if (value == 0)
            continue;
        if (isFloat(dtype) ? !(size > kSmallest && size < kLargest) : size > kLargestWideInteger)
            ++wild;
        else
            sizes.push_back(size);
    }
    if (wild * 200 > std::ssize(values)) // A stray NaN is a finding of its own, not another dtype.
        return false;
    if (sizes.empty())
        return true;
    const auto low = sizes.begin() + std::ssize(sizes) / 20;
    const auto high = sizes.end() - 1 - std::ssize(sizes) / 20;
    std::nth_element(sizes.begin(), low, sizes.end());
    const float smallest = *low;
    std::nth_element(sizes.begin(), high, sizes.end());
    return *high < smallest * kWidestSpread;
}

double gapWithinRuns(const std::vector<float>& values, Index lag) {
    double sum = 0;
    for (Index run = 0; run < std::ssize(values); run += kRunLength)
        for (Index at = run; at + lag < run + kRunLength; ++at)
            sum += finiteGap(values[at], values[at + lag]);
    return sum / static_cast<double>(kRuns * (kRunLength - lag));
}

} // namespace

Texture textureOf(const Sequence& sequence, Index lag) {
    const std::vector<float> values = sampleRuns(sequence);
    Texture texture{areTame(values, sequence.encoding.dtype), 1};
    double distant = 0;
    for (Index at = 0; at < std::ssize(values); ++at)
        distant += finiteGap(values[at], values[(at + kRunLength) % std::ssize(values)]);
    if (distant == 0)
        return texture;
    distant /= static_cast<double>(values.size());
    for (const Index pixelLag : kPixelLags)
        texture.roughness = std::min(texture.roughness, gapWithinRuns(values, lag > 0 ? lag : pixelLag) / distant);
    return texture;
}

bool looksLikeBytePixels(const std::byte* data, Index size) {
    // Random bytes are 85 apart on average, and the busiest photos about 30.
    constexpr double kBusiestPhoto = 34;
    const std::vector<float> values = sampleRuns({data, {DType::UInt8}, size});
    // Flat runs say nothing, and sparse floats are mostly that.
    std::array<double, kPixelLags.size()> gaps{};
    Index busyRuns = 0;
    Index zeroLanes = 0;
    for (Index run = 0; run < std::ssize(values); run += kRunLength) {
        const auto bytes = std::span(values).subspan(run, kRunLength);
        if (std::equal(bytes.begin() + 12, bytes.end(), bytes.begin()))
            continue;
        ++busyRuns;
        zeroLanes += bytes[0] + bytes[8] + bytes[16] + bytes[1] + bytes[9] + bytes[17] == 0 ? 1 : 0;
        for (std::size_t option = 0; option < gaps.size(); ++option)
            for (Index at = 0; at < 16; ++at)
                gaps[option] += std::abs(bytes[at] - bytes[at + kPixelLags[option]]) / 16;
    }
    constexpr std::size_t kFewestLevels = 24; // A mask's two floats are eight different bytes at most.
    if (std::set<float>(values.begin(), values.end()).size() < kFewestLevels)
        return false;
    if (busyRuns == 0 || zeroLanes * 2 > busyRuns) // Low bytes of zero are those of round floats.
        return false;
    // A lag of 4 also lines up the bytes of wider types, so it counts only with an opaque alpha byte.
    bool opaque = true;
    for (Index at = 3; at < std::ssize(values); at += 4)
        opaque = opaque && values[at] == 255;
    return std::min({gaps[0], gaps[1], opaque ? gaps[2] : gaps[0]}) < kBusiestPhoto * static_cast<double>(busyRuns);
}

double meanGap(const Sequence& sequence, Index first, Index step, Index lag) {
    constexpr Index kMostPairs = 512;
    if (first + lag >= sequence.size)
        return 0;
    const Index available = ceilDiv(sequence.size - first - lag, step);
    const Index pairs = std::min(available, kMostPairs);
    double sum = 0;
    for (Index pair = 0; pair < pairs; ++pair) {
        const Index at = first + step * (pairs == available ? pair : scatter(pair, available));
        sum += finiteGap(static_cast<float>(sequence.at(at)), static_cast<float>(sequence.at(at + lag)));
    }
    return sum / static_cast<double>(pairs);
}

std::vector<double> gapsByLag(const Sequence& sequence, Index lags) {
    // 1,536 pairs a lag tell a row length from its neighbours, which are about a third rougher.
    constexpr Index kWindows = 96;
    constexpr Index kAnchorsPerWindow = 16;
    constexpr Index kAnchorSpacing = 7;
    const Index windowLength = lags + kAnchorsPerWindow * kAnchorSpacing;
    if (sequence.size < windowLength)
        return {};
    std::vector<float> window(windowLength);
    std::vector<float> sums(lags);
    for (Index number = 0; number < kWindows; ++number) {
        sequence.read(scatter(number, sequence.size - windowLength + 1), window);
        addGapsFromAnchors(window.data(), kAnchorsPerWindow, kAnchorSpacing, sums);
    }
    std::vector<double> gaps(sums.begin(), sums.end());
    for (double& gap : gaps)
        gap /= kWindows * kAnchorsPerWindow;
    return gaps;
}

double edgeCorrelation(const Sequence& sequence, Index count, Index distance) {
    constexpr Index kPairs = 2048;
    double product = 0;
    double firstEnergy = 0;
    double secondEnergy = 0;
    for (Index pair = 0; pair < kPairs; ++pair) {
        const Index at = scatter(pair, count - 1);
        // Roots, so that one strong edge that all parts share, such as that of row padding, does not decide.
        const auto stepAt = [&](Index from) {
            const double step = sequence.at(from + 1) - sequence.at(from);
            return std::copysign(std::sqrt(std::abs(step)), step);
        };
        const double first = stepAt(at);
        const double second = stepAt(at + distance);
        if (!std::isfinite(first + second))
            continue;
        product += first * second;
        firstEnergy += first * first;
        secondEnergy += second * second;
    }
    return product == 0 ? 0 : product / std::sqrt(firstEnergy * secondEnergy);
}

} // namespace ti
