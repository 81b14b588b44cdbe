#include "core/dataset/copies/candidates.hpp"

#include "core/platform/parallel.hpp"

#include <opencv2/core.hpp>

#include <mutex>

namespace ti {
namespace {

constexpr int kPartSize = Spectrum::kSize / 4;
constexpr int kLength = 127;
/// A cosine of 0.6. No crop of a tenth has been seen to leave less.
constexpr int kLeastLikeness = kLength * kLength * 6 / 10;
constexpr Index kNeighbours = 12;
constexpr int kHashBits = 30;

/// Among more images, a crop has to share more bits with its original to be its neighbour, so it needs more chances.
Index ordersFor(Index images) {
    constexpr Index kFewest = 48;
    constexpr Index kMost = 192;
    return std::clamp<Index>(std::llround(std::sqrt(images) / 4), kFewest, kMost);
}

using PartSums = std::array<int, 4>;

PartSums dotsByPart(const Spectrum& a, const Spectrum& b) {
    PartSums sums{};
    for (int part = 0; part < 4; ++part)
        for (int at = part * kPartSize; at < (part + 1) * kPartSize; ++at)
            sums[part] += a.values[at] * b.values[at];
    return sums;
}

int sumUnder(Flip flip, const PartSums& sums) {
    const int x = flip.leftRight ? -1 : 1;
    const int y = flip.topBottom ? -1 : 1;
    return sums[0] + x * sums[1] + y * sums[2] + x * y * sums[3];
}

Candidate likenessOf(const Spectrum& earlier, const Spectrum& later) {
    const PartSums sums = dotsByPart(earlier, later);
    Candidate best;
    for (const Flip flip : {Flip{}, Flip{true}, Flip{false, true}, Flip{true, true}})
        if (const int likeness = sumUnder(flip, sums); likeness > best.likeness)
            best = {.likeness = static_cast<std::int16_t>(likeness), .flip = flip};
    return best;
}

/// Each bit is the side of a random plane on which a spectrum lies, so alike spectra share the first bits.
class RandomHash {
public:
    explicit RandomHash(Index seed) {
        for (Index at = seed * kHashBits * 2 * Spectrum::kSize; Spectrum & plane : m_planes)
            for (std::int8_t& value : plane.values)
                value = static_cast<std::int8_t>(scatter(at++, 2 * kLength + 1) - kLength);
    }

    [[nodiscard]] std::uint64_t of(const Spectrum& spectrum) const {
        // The first plane chooses one of the four flips, so that an image and its mirror get the same hash.
        const PartSums sides = dotsByPart(spectrum, m_planes[0]);
        const Flip flip{sides[1] < 0, sides[2] < 0};
        std::uint64_t hash = 0;
        for (const Spectrum& plane : std::span(m_planes).subspan(1))
            hash = 2 * hash + (sumUnder(flip, dotsByPart(spectrum, plane)) > 0 ? 1 : 0);
        return hash;
    }

private:
    std::array<Spectrum, kHashBits + 1> m_planes;
};

/// Ties go to the earlier image, so that the result does not depend on the order of the offers.
void offer(std::array<Candidate, Candidates::kKept>& kept, Candidate offered) {
    if (std::ranges::count(kept, offered.number, &Candidate::number) > 0)
        return;
    for (Candidate& one : kept)
        if (std::pair(offered.likeness, -offered.number) > std::pair(one.likeness, -one.number))
            std::swap(offered, one);
}

} // namespace

Spectrum Spectrum::of(const GreySquare<Miniature::kCoarseSide>& coarse) {
    constexpr int kCoarse = Miniature::kCoarseSide;
    cv::Matx<float, kCoarse, kCoarse> waves;
    std::ranges::copy(coarse, waves.val);
    cv::dct(waves, waves);
    std::array<double, kSize> weighted{};
    double squares = 0;
    for (int y = 0; y < kSide; ++y)
        for (int x = 0; x < kSide; ++x) {
            // The lowest frequencies are the strongest in every photo, and would otherwise decide alone.
            const double value = waves(y, x) * std::sqrt(std::sqrt(x * x + y * y));
            weighted[(y % 2 * 2 + x % 2) * kPartSize + y / 2 * (kSide / 2) + x / 2] = value;
            squares += value * value;
        }
    Spectrum spectrum;
    for (int at = 0; at < kSize && squares > 0; ++at)
        spectrum.values[at] = static_cast<std::int8_t>(std::lround(kLength * weighted[at] / std::sqrt(squares)));
    return spectrum;
}

std::vector<Candidates> findCandidates(const std::vector<Spectrum>& spectra, const std::vector<std::uint8_t>& partOf,
                                       const Control& control) {
    constexpr unsigned kNumberBits = 32;
    const Index count = std::ssize(spectra);
    std::vector<Candidates> found(count);
    // Each lock guards a share of the images, so that the threads rarely wait.
    std::array<std::mutex, 64> locks;
    parallelFor(ordersFor(count), control, [&](Index seed) {
        const RandomHash hash(seed);
        std::vector<std::uint64_t> order(count);
        for (Index number = 0; number < count; ++number)
            order[number] = hash.of(spectra[number]) << kNumberBits | static_cast<std::uint64_t>(number);
        std::ranges::sort(order);
        control.throwIfCancelled();
        for (Index at = 0; at < count; ++at)
            for (Index before = std::max<Index>(at - kNeighbours, 0); before < at; ++before) {
                const auto [earlier, later] =
                    std::minmax({static_cast<std::int32_t>(order[before]), static_cast<std::int32_t>(order[at])});
                Candidate candidate = likenessOf(spectra[earlier], spectra[later]);
                if (candidate.likeness < kLeastLikeness)
                    continue;
                candidate.number = earlier;
                const std::scoped_lock lock(locks[later % locks.size()]);
                offer(partOf[earlier] == partOf[later] ? found[later].inOwnPart : found[later].inEarlierParts,
                      candidate);
            }
    });
    return found;
}

} // namespace ti
