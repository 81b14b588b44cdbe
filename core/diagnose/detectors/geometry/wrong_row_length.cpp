#include "core/diagnose/detector.hpp"
#include "core/meaning/texture.hpp"
#include "core/ops/arrangements.hpp"
#include "core/tensor/sequence.hpp"

#include <fmt/core.h>
#include <numeric>

namespace ti {
namespace {

// A gap is the mean absolute difference between elements at some lag. A seam is the jump from the end of one row to
// the start of the next.

/// Under this ratio of gaps, a slanted texture no longer explains why another row length fits better.
constexpr double kClearGain = 0.7;

/// A jump this many times another stands out from it.
constexpr double kSeamContrast = 1.7;

/// Whether memory jumps where the declared rows end, as it does when they truly end there. This reads a hundred values,
/// and spares most items of a large batch the search.
bool rowsEndInJumps(const ImageView& item) {
    constexpr Index kRows = 32;
    // By chance, a third of the rows end in a jump. The jumps are counted and not summed, so that the few rows that a
    // sheared seam crosses cannot dominate.
    constexpr Index kFewestJumps = 21;
    const Index last = item.width() - 1;
    Index jumps = 0;
    for (Index number = 0; number < kRows; ++number) {
        const Index y = spread(number, kRows, item.height() - 1);
        const double seam = finiteGap(item.at(0, y, last), item.at(0, y + 1, 0));
        const double neighbours = finiteGap(item.at(0, y, last - 1), item.at(0, y, last));
        jumps += seam > kSeamContrast * neighbours ? 1 : 0;
    }
    return jumps >= kFewestJumps;
}

/// A row length other than the declared one, in elements.
struct Shear {
    Index rowLength;
    bool swapsSides;
    double ratio;          ///< The gap between rows of this length, divided by that between the declared rows.
    bool isPadded = false; ///< Whether constant padding follows each declared row, which proves the length.
};

/// One plane of an item as a run of elements, in which the true row length shows as a period.
class RowSearch {
public:
    RowSearch(const ImageView& item, MemoryOrder order)
        : m_packed(packedAs(item, order)),
          m_perPixel(order == MemoryOrder::Interleaved ? item.channels() : 1), m_sequence{m_packed.origin,
                                                                                          m_packed.encoding,
                                                                                          item.pixels() * m_perPixel},
          m_declared(item.width() * m_perPixel), m_swapped(item.height() * m_perPixel),
          m_shortest(std::max(m_declared / kLargestFactor, kSmallestImage * m_perPixel)),
          m_longest(std::min(kLargestFactor * m_declared, m_sequence.size / (kSmallestImage / 2))),
          m_gaps(gapsByLag(m_sequence, m_longest + 1)) {}

    [[nodiscard]] Index perPixel() const { return m_perPixel; }

    [[nodiscard]] std::optional<Shear> find() const {
        if (std::ssize(m_gaps) <= m_declared)
            return std::nullopt;
        if (const std::optional<Shear> padded = findPadding())
            return padded;
        const auto [found, seam] = likeliestLength();
        if (found == m_declared || m_gaps[found] >= m_gaps[m_declared] || isNaturalPeriod(found))
            return std::nullopt;
        if (hasOwnRowEnds(found))
            return std::nullopt;
        const Shear shear{found, found == m_swapped, m_gaps[found] / m_gaps[m_declared]};
        return seamsConfirm(shear, seam) ? std::optional(shear) : std::nullopt;
    }

private:
    /// Swapping the sides of a 4:1 panorama changes the row length by this much. Larger factors are flattened
    /// images in a table, which is healthy.
    static constexpr Index kLargestFactor = 4;

    [[nodiscard]] double gapAcross() const { return m_gaps[m_perPixel]; }

    /// Whether every row of this length is the declared row, then constant padding. The fill of a sheared or rotated
    /// image is constant too, but does not start and end at one column.
    [[nodiscard]] bool isPaddedTo(Index rowLength) const {
        constexpr Index kMostRows = 32;
        constexpr Index kRowsPerDistinct = 3;
        const Index rows = (m_sequence.size - 2 * m_perPixel) / rowLength;
        const Index sampled = std::min(rows, kMostRows);
        const Index lastPadding = rowLength - 1;
        Index distinct = 0;
        for (Index number = 0; number < sampled; ++number) {
            const Index start = samplePosition(number, kMostRows, rows) * rowLength;
            for (const Index column : {m_declared, lastPadding})
                if (m_sequence.at(start + column) != m_sequence.at(column))
                    return false;
            distinct += standsOut(start + m_declared, start + lastPadding) ? 1 : 0;
        }
        return kRowsPerDistinct * distinct > sampled && isOneColour(m_declared, rowLength);
    }

    /// Whether a run differs from the pixels on both sides, and on one side by a jump, which a ramp does not have.
    [[nodiscard]] bool standsOut(Index first, Index last) const {
        const auto gapFrom = [&](Index at) { return finiteGap(m_sequence.at(at), m_sequence.at(at + m_perPixel)); };
        const double before = gapFrom(first - m_perPixel);
        const double after = gapFrom(last);
        if (before == 0 || after == 0)
            return false;
        return before > kSeamContrast * gapFrom(first - 2 * m_perPixel) ||
               after > kSeamContrast * gapFrom(last + m_perPixel);
    }

    [[nodiscard]] bool isOneColour(Index begin, Index end) const {
        for (Index at = begin + m_perPixel; at < end; ++at)
            if (m_sequence.at(at) != m_sequence.at(at - m_perPixel))
                return false;
        return true;
    }

    /// Padding gives the length away even where a slanted texture hides it from the gaps.
    [[nodiscard]] std::optional<Shear> findPadding() const {
        const Index longest = std::min(m_longest, 2 * m_declared - 1);
        for (Index length = m_declared + 1; length <= longest; ++length)
            if (isPaddedTo(length) && !isNaturalPeriod(length))
                return Shear{length, false, m_gaps[length] / m_gaps[m_declared], true};
        return std::nullopt;
    }

    /// Whether the declared rows end in jumps that rows of the other length cannot explain. An image that was sheared
    /// on purpose has them, since its rows do not run on into each other.
    [[nodiscard]] bool hasOwnRowEnds(Index other) const {
        constexpr Index kRowsPerSharedEnd = 8;
        const bool sharesEnds = std::lcm(m_declared, other) < kRowsPerSharedEnd * m_declared;
        return !sharesEnds && rowsEndInJumps(m_packed);
    }

    /// The mean jump from the end of each row to the start of the next, leaving out rows that `other` also ends.
    [[nodiscard]] double seamOf(Index rowLength, Index other) const {
        constexpr Index kMostRows = 256;
        // A seam runs through most rows, whereas a drawn line that happens to lie along it crosses only some.
        constexpr double kMostFlatJumps = 0.4;
        const Index rows = (m_sequence.size - m_perPixel) / rowLength;
        Moments jumps;
        double flat = 0;
        for (Index number = 0; number < std::min(rows, kMostRows); ++number) {
            const Index start = (1 + samplePosition(number, kMostRows, rows)) * rowLength;
            for (Index c = 0; c < m_perPixel && start % other != 0; ++c) {
                const double jump = finiteGap(m_sequence.at(start + c), m_sequence.at(start + c - m_perPixel));
                jumps.add(jump);
                flat += jump == 0 ? 1 : 0;
            }
        }
        if (jumps.count == 0)
            return kNaN;
        return flat / static_cast<double>(jumps.count) > kMostFlatJumps ? 0 : jumps.mean;
    }

    /// Neighbouring lags are nearly as good as the true one, and a slanted texture can make them better. The seam
    /// where rows end tells them apart, since it runs straight down only at the true length.
    [[nodiscard]] std::pair<Index, double> likeliestLength() const {
        // The sampled gaps are good to about this factor.
        constexpr double kNearlyLowest = 1.15;
        const Index lowest = std::min_element(m_gaps.begin() + m_shortest, m_gaps.end()) - m_gaps.begin();
        Index found = lowest;
        double seam = 0;
        for (const Index lag : {lowest, lowest - m_perPixel, lowest + m_perPixel, m_swapped}) {
            if (lag < m_shortest || lag > m_longest || m_gaps[lag] > kNearlyLowest * m_gaps[lowest])
                continue;
            if (const double jump = seamOf(lag, m_sequence.size); jump > seam) {
                seam = jump;
                found = lag;
            }
        }
        return {found, seam};
    }

    /// Whether healthy data repeats at this length.
    [[nodiscard]] bool isNaturalPeriod(Index found) const {
        // In a Bayer mosaic every other row is alike, but the row between is hardly further off than the next pixel.
        constexpr double kMosaicRows = 1.5;
        // Rows that agree twenty times better than neighbouring pixels are tiles or a test pattern.
        constexpr double kExactRepeat = 20;
        // A square matrix that is constant along its diagonals repeats at its width plus one.
        const bool diagonal = m_packed.channels() == 1 && m_declared == m_swapped && std::abs(found - m_declared) <= 2;
        // Rows that hold several whole shorter ones are flattened patches or tiles.
        const bool table = found != m_swapped && m_declared % found == 0;
        const bool mosaic = found % m_declared == 0 && m_gaps[m_declared] < kMosaicRows * gapAcross();
        return diagonal || table || mosaic || m_gaps[found] < gapAcross() / kExactRepeat;
    }

    /// In a healthy image the declared rows end in a jump; in a sheared one they end nowhere in particular.
    [[nodiscard]] bool seamsConfirm(const Shear& shear, double seam) const {
        // A true seam joins opposite edges, which are at least this share as unlike as pixels half a row apart.
        constexpr double kOppositeEdges = 0.25;
        // A slight gain is enough if there is a seam. Swapped height and width need no seam, but a clear gain.
        constexpr double kSlightGain = 0.95;

        const Index found = shear.rowLength;
        const double declaredSeam = seamOf(m_declared, found);
        const double foundSeam = found % m_declared == 0 ? seam : seamOf(found, m_declared);
        // Negated, since a seam that could not be measured is NaN.
        const bool noDeclaredSeam = !(declaredSeam > kSeamContrast * gapAcross());
        const bool exceedsDeclaredSeam = !(foundSeam < kSeamContrast * declaredSeam);
        const double halfRowApart = m_gaps[found / 2 / m_perPixel * m_perPixel];
        const bool hasSeam = foundSeam > kOppositeEdges * halfRowApart && foundSeam > kSeamContrast * gapAcross();
        return (shear.ratio < kSlightGain && hasSeam && exceedsDeclaredSeam) ||
               (shear.ratio < kClearGain && shear.swapsSides && noDeclaredSeam);
    }

    ImageView m_packed;
    Index m_perPixel;
    Sequence m_sequence; ///< Only one plane is searched, since the jump to the next plane would pass for a seam.
    Index m_declared;
    Index m_swapped;
    Index m_shortest;
    Index m_longest;
    std::vector<double> m_gaps;
};

std::string titleOfShear(const Shear& shear, bool certain) {
    if (shear.swapsSides)
        return "height and width are swapped";
    return certain ? "the row length is wrong" : "the row length may be wrong";
}

Finding describe(const Shear& shear, Index perPixel, const ImageView& stored, const ImageView& fixed) {
    // One channel may be a spectrogram or a matrix with a period of its own, so there it takes a gain this clear.
    constexpr double kBeyondDoubt = 0.6;
    const bool certain = stored.channels() > 1 || shear.swapsSides || shear.isPadded || shear.ratio < kBeyondDoubt;
    const double period = static_cast<double>(shear.rowLength) / static_cast<double>(perPixel);
    const std::string advice =
        fixed.pixels() == stored.pixels()
            ? fmt::format(
                  "Give the buffer its true size, {} high and {} wide; cv2.resize and PIL take (width, height), "
                  "while shapes are (height, width).",
                  fixed.height(), fixed.width())
            : fmt::format(
                  "Copy the buffer row by row with its own stride of {} elements (cv::Mat::step, rowStride or pitch).",
                  shear.rowLength);
    Evidence evidence{"rows are declared {declared} pixels long, but the values repeat every {really}, so the image "
                      "shears.",
                      {Fact::count("declared", stored.width()), Fact::number("really", period, 5),
                       Fact::number("gain", 1 / shear.ratio, 2)}};
    if (shear.isPadded)
        evidence.add(" Each row is followed by {padding} elements of padding.",
                     {Fact::count("padding", shear.rowLength - stored.width() * perPixel)});
    else
        evidence.add(" At that length, rows are {gain} times more alike.");
    return {.id = FindingId::WrongRowLength,
            .basis = certain ? FindingBasis::Verified : FindingBasis::Inferred,
            .title = titleOfShear(shear, certain),
            .evidence = evidence,
            .fix = {advice},
            .form = shear.rowLength};
}

void detectWrongRowLength(ItemCase& item) {
    // Repacking a strided item of more elements than this would take longer than the scan.
    constexpr Index kLargestCopy = 1 << 22;
    // If the repaired item is rougher than this, it is not an image either.
    constexpr double kStillNoise = 0.8;
    // On a scrambled item even the wrong repair helps a little, so it takes this gain to overrule an earlier repair.
    constexpr double kSmootherRepair = 0.9;
    const ImageView& view = item.view;
    const bool hasRepair = item.restoration.repair.has_value();
    // A scramble that could not be repaired has periodic patterns that would look like a wrong row length.
    if (!hasRepair && item.hasFindingThatHides(Hides::RisksOfItem))
        return;
    const bool interleaved = view.channels() > 1 && view.isPacked(MemoryOrder::Interleaved);
    const MemoryOrder order = interleaved ? MemoryOrder::Interleaved : MemoryOrder::Planar;
    if (!isImageSized(view) || (!view.isPacked(order) && view.itemSize() > kLargestCopy))
        return;
    if (!item.thorough && !hasRepair && rowsEndInJumps(view))
        return;
    const RowSearch search(view, order);
    const std::optional<Shear> shear = search.find();
    if (!shear)
        return;
    Repair repair = Repair::of(FindingId::WrongRowLength, order, *item.form,
                               [&](const Form& form) { return rewrapping(form, order, shear->rowLength); });
    const ImageView fixed = repair.ofItem.applyToItem(view);
    if (roughnessOf(withChannels(fixed, 0, 1)) > kStillNoise)
        return;
    const auto isSmoother = [&] {
        return roughnessOf(fixed) < kSmootherRepair * roughnessOf(item.restoration.repaired(view));
    };
    const Finding finding = describe(*shear, search.perPixel(), view, fixed);
    // One plane that is on no 8-bit grid may be a spectrogram with slanted lines, so it takes proof and a second test.
    const bool mayBeNoPhoto = view.channels() == 1 && !item.fit;
    if (mayBeNoPhoto ? finding.isFault() && isSmoother() : !hasRepair || isSmoother())
        item.report(finding, std::move(repair));
}

/// A wrong stride hits every item of a batch. A slight gain in only a few comes from a rotated image's slanted edge.
void dropIsolatedSlightShears(TensorCase& whole) {
    constexpr Index kItemsPerIsolatedShear = 8;
    std::vector<Index> sheared;
    for (const Finding& finding : whole.batch.findings) {
        if (finding.id != FindingId::WrongRowLength)
            continue;
        const std::vector<Fact>& facts = finding.evidence.facts;
        const bool isPadded = std::ranges::find(facts, "padding", &Fact::name) != facts.end();
        const double gain = std::get<double>(std::ranges::find(facts, "gain", &Fact::name)->value);
        if (isPadded || 1 / gain < kClearGain)
            return;
        sheared.insert(sheared.end(), finding.items.begin(), finding.items.end());
    }
    if (kItemsPerIsolatedShear * std::ssize(sheared) > whole.inspection.view.items())
        return;
    std::erase_if(whole.batch.findings, [](const Finding& finding) { return finding.id == FindingId::WrongRowLength; });
    for (const Index item : sheared) {
        Restoration restoration = whole.batch.restorations.of(item);
        restoration.repair.reset();
        whole.batch.restorations.set(item, restoration);
    }
}

} // namespace

const Detectors detectors::kWrongRowLength{.item = ItemDetector{ItemScope::Memory, kPlanes, detectWrongRowLength},
                                           .tensor =
                                               TensorDetector{TensorScope::Values, kPlanes, dropIsolatedSlightShears}};

} // namespace ti
