#include "core/tensor/sequence.hpp"
#include "core/tensor/gap_kernel.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

namespace ti {
namespace {

/// Values are sampled in short runs, each of which costs one cache miss.
constexpr Index kRuns = 48;
constexpr Index kRunLength = 24;
constexpr std::array<Index, 3> kPixelLags{1, 3, 4};

std::vector<float> sampleRuns(const Sequence& sequence) {
    if (sequence.size < kRunLength)
        return {};
    std::vector<float> values(kRuns * kRunLength);
    // A start at a multiple of 12 is a pixel boundary for both three and four channels.
    for (Index run = 0; run < kRuns; ++run)
        sequence.read(scatter(run, sequence.size - kRunLength + 1) / 12 * 12,
                      std::span(values).subspan(run * kRunLength, kRunLength));
    return values;
}

/// Whether a run repeats after twelve elements, as one value or one colour of three or four channels does.
bool isFlat(std::span<const float> run) {
    return std::equal(run.begin() + 12, run.end(), run.begin());
}

bool arePlausible(const std::vector<float>& values, DType dtype) {
    // Pixel values of any scaling lie within these bounds, with room for a factor of 255 either way.
    constexpr float kLargest = 1e7F;
    constexpr float kSmallest = 1e-12F;
    // In an image, 90% of the magnitudes lie within a factor of 2^12 of each other, so 2^16 leaves a margin.
    constexpr float kWidestSpread = 65536;
    constexpr float kLargestWideInteger = 65535;
    std::vector<float> magnitudes;
    Index outOfRange = 0;
    for (const float value : values) {
        const float magnitude = std::abs(value);
        if (value == 0)
            continue;
        if (isFloat(dtype) ? !(magnitude > kSmallest && magnitude < kLargest) : magnitude > kLargestWideInteger)
            ++outOfRange;
        else
            magnitudes.push_back(magnitude);
    }
    if (outOfRange * 200 > std::ssize(values)) // A stray NaN is a finding of its own, and no sign of another dtype.
        return false;
    if (magnitudes.empty())
        return true;
    const auto low = magnitudes.begin() + std::ssize(magnitudes) / 20;
    const auto high = magnitudes.end() - 1 - std::ssize(magnitudes) / 20;
    std::nth_element(magnitudes.begin(), low, magnitudes.end());
    const float smallest = *low;
    std::nth_element(magnitudes.begin(), high, magnitudes.end());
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
    Texture texture{arePlausible(values, sequence.encoding.dtype), 1};
    for (Index run = 0; run < std::ssize(values); run += kRunLength)
        texture.flatShare += isFlat(std::span(values).subspan(run, kRunLength)) ? 1.0 / kRuns : 0;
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
    // Flat runs carry no evidence and are skipped. Sparse floats consist mostly of them.
    std::array<double, kPixelLags.size()> gaps{};
    Index busyRuns = 0;
    Index runsWithZeroLowBytes = 0;
    for (Index run = 0; run < std::ssize(values); run += kRunLength) {
        const auto bytes = std::span(values).subspan(run, kRunLength);
        if (isFlat(bytes))
            continue;
        ++busyRuns;
        runsWithZeroLowBytes += bytes[0] + bytes[8] + bytes[16] + bytes[1] + bytes[9] + bytes[17] == 0 ? 1 : 0;
        for (std::size_t option = 0; option < gaps.size(); ++option)
            for (Index at = 0; at < 16; ++at)
                gaps[option] += std::abs(bytes[at] - bytes[at + kPixelLags[option]]) / 16;
    }
    constexpr std::size_t kFewestLevels = 24; // A mask with two float values has at most eight different bytes.
    if (std::set<float>(values.begin(), values.end()).size() < kFewestLevels)
        return false;
    // Low bytes that are zero indicate floats with round values.
    if (busyRuns == 0 || runsWithZeroLowBytes * 2 > busyRuns)
        return false;
    // A lag of 4 also lines up the bytes of wider types, so it counts only with an opaque alpha byte.
    bool opaque = true;
    for (Index at = 3; at < std::ssize(values); at += 4)
        opaque = opaque && values[at] == 255;
    const double smallestGap = std::min({gaps[0], gaps[1], opaque ? gaps[2] : gaps[0]});
    return smallestGap < kBusiestPhoto * static_cast<double>(busyRuns);
}

double meanGap(const Sequence& sequence, Index first, Index step, Index lag) {
    constexpr Index kMostPairs = 512;
    if (first + lag >= sequence.size)
        return 0;
    const Index available = ceilDiv(sequence.size - first - lag, step);
    const Index pairs = std::min(available, kMostPairs);
    double sum = 0;
    for (Index pair = 0; pair < pairs; ++pair) {
        const Index at = first + step * samplePosition(pair, pairs, available);
        sum += finiteGap(static_cast<float>(sequence.at(at)), static_cast<float>(sequence.at(at + lag)));
    }
    return sum / static_cast<double>(pairs);
}

std::vector<double> gapsByLag(const Sequence& sequence, Index lags) {
    // 1,536 pairs for each lag are enough to tell the row length from the neighbouring lags, whose gaps are about a
    // third larger.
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
        // The square root keeps one strong edge that all parts share, such as the edge of row padding, from dominating.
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
