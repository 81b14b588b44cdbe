#include "core/base/text.hpp"
#include "core/diagnose/detectors.hpp"
#include "core/tensor/sequence.hpp"

#include <fmt/core.h>

// A picture is smooth, so the right reading of its memory is the one in which neighbours are most alike.
namespace ti {
namespace {

double finiteGap(double left, double right) {
    const double gap = std::abs(left - right);
    return std::isfinite(gap) ? gap : 0;
}

/// Reads an item's elements by their position in one of the two memory orders.
struct Flat {
    const ImageView& item;
    const Scaling& scaling;

    [[nodiscard]] Position positionAt(Index flat, MemoryOrder order) const {
        const bool planar = order == MemoryOrder::Planar;
        const Index pixel = planar ? flat % item.pixels() : flat / item.channels();
        return {0, planar ? flat / item.pixels() : flat % item.channels(), pixel / item.width(), pixel % item.width()};
    }

    [[nodiscard]] double at(const Position& p) const {
        return scaling.level(p.channel, item.at(p.channel, p.row, p.column));
    }

    /// The gaps to the right and down from an element, with memory laid out in `laidOut` and read as `readAs`.
    [[nodiscard]] double gaps(const Position& p, MemoryOrder laidOut, MemoryOrder readAs) const {
        const Index pixel = p.row * item.width() + p.column;
        const Index flat =
            laidOut == MemoryOrder::Planar ? p.channel * item.pixels() + pixel : pixel * item.channels() + p.channel;
        const Index step = readAs == MemoryOrder::Planar ? 1 : item.channels();
        const double here = at(p);
        double sum = 0;
        for (const Index lag : {step, step * item.width()})
            sum += finiteGap(here, at(positionAt(flat + lag < item.itemSize() ? flat + lag : flat - lag, laidOut)));
        return sum;
    }

    /// Channels that agree exactly are a grey picture in the right order, however it looks in another.
    [[nodiscard]] bool isGrey(Index samples) const {
        for (Index number = 0; number < samples; ++number) {
            const Position p = positionAt(scatter(number, item.pixels()), MemoryOrder::Planar);
            if (std::abs(at(p) - at({0, 2, p.row, p.column})) > (scaling == Scaling{} ? 0 : 0.5))
                return false;
        }
        return true;
    }

    /// How rough the item is when unscrambled from `order`, against how rough it is as declared.
    [[nodiscard]] double ratio(MemoryOrder order, Index samples) const {
        double declared = 0;
        double other = 0;
        for (Index number = 0; number < samples; ++number) {
            const Position p = positionAt(scatter(number, item.itemSize()), MemoryOrder::Planar);
            declared += gaps(p, order, order);
            other += gaps(p, order, opposite(order));
        }
        return declared > 0 ? other / declared : kInfinity;
    }
};

Shape shapeIn(const Subject& subject, MemoryOrder order, Index channels, Index height, Index width) {
    if (subject.layout == Layout::HW)
        return {height, width};
    Shape shape = order == MemoryOrder::Planar ? Shape{channels, height, width} : Shape{height, width, channels};
    if (isBatched(subject.layout))
        shape.insert(shape.begin(), -1);
    return shape;
}

/// The mean jump from the end of each row to the start of the next, leaving out rows that `other` also ends.
double seamOf(const Sequence& sequence, Index rowLength, Index other, Index perPixel) {
    constexpr Index kMostRows = 256;
    const Index rows = (sequence.size - perPixel) / rowLength;
    Moments jumps;
    Index flat = 0;
    for (Index number = 0; number < std::min(rows, kMostRows); ++number) {
        const Index start = (1 + (rows <= kMostRows ? number : scatter(number, rows))) * rowLength;
        for (Index c = 0; c < perPixel && start % other != 0; ++c) {
            const double jump = finiteGap(sequence.at(start + c), sequence.at(start + c - perPixel));
            jumps.add(jump);
            flat += jump == 0 ? 1 : 0;
        }
    }
    // A seam runs through most rows, whereas a drawn line that happens to lie along it crosses only some.
    return jumps.count == 0 ? kNaN : 5 * flat > 2 * jumps.count ? 0 : jumps.mean;
}

Action rowLengthFix(const ImageView& item, const ImageView& fixed, const Subject& subject,
                    const Correction& correction) {
    if (fixed.pixels() == item.pixels()) {
        const Shape shape = shapeIn(subject, subject.order(), item.channels(), fixed.height(), fixed.width());
        return {
            fmt::format("Give the buffer its true size, {} high and {} wide; cv2.resize and PIL take (width, height), "
                        "while shapes are (height, width).",
                        fixed.height(), fixed.width()),
            Script().add(step::Reshape{shape})};
    }
    Script script;
    const MemoryOrder order = correction.order;
    const Index perPixel = order == MemoryOrder::Interleaved ? item.channels() : 1;
    const Index rowLength = correction.rowLength;
    const bool transposed = subject.layout != Layout::HW && order != subject.order();
    if (transposed)
        script.add(toOrder(order, subject.rank()));
    script.add(step::Reshape{{-1, item.pixels() * perPixel}})
        .add(step::Slice{-1, 0, fixed.height() * rowLength})
        .add(step::Reshape{{-1, rowLength}})
        .add(step::Slice{-1, 0, fixed.width() * perPixel})
        .add(step::Reshape{shapeIn(subject, order, item.channels(), fixed.height(), fixed.width())});
    if (transposed)
        script.add(toOrder(subject.order(), subject.rank()));
    return {fmt::format(
                "Copy the buffer row by row with its own stride of {} elements (cv::Mat::step, rowStride or pitch).",
                rowLength),
            script};
}

} // namespace

double roughnessOf(const ImageView& item) {
    constexpr Index kSamples = 512;
    double near = 0;
    double far = 0;
    for (Index number = 0; number < kSamples; ++number) {
        const Index c = number % item.channels();
        const Index pixel = scatter(number, item.pixels());
        const Index distant = scatter(number + kSamples, item.pixels());
        const Index y = pixel / item.width();
        const Index x = pixel % item.width();
        const double here = item.at(c, y, x);
        // Both directions, except in a single row.
        const bool down = number / item.channels() % 2 == 0 && item.height() > 1;
        near += finiteGap(here, down ? item.at(c, y > 0 ? y - 1 : 1, x) : item.at(c, y, (x + 1) % item.width()));
        far += finiteGap(here, item.at(c, distant / item.width(), distant % item.width()));
    }
    return far > 0 ? near / far : 0;
}

bool looksLikePhoto(const ImageView& item) {
    // Foliage at thumbnail size reaches 0.7.
    constexpr double kRoughestPhoto = 0.75;
    // Colour channels give 0.8 and more; flow, normals and feature maps about 0.
    constexpr double kSharedEdges = 0.6;
    constexpr Index kSamples = 512;
    if (!isPictureSized(item) || roughnessOf(item) > kRoughestPhoto)
        return false;
    for (Index c = 1; c < std::min<Index>(item.channels(), 3); ++c) {
        double product = 0;
        double first = 0;
        double second = 0;
        for (Index number = 0; number < kSamples; ++number) {
            const Index y = scatter(number, item.height());
            const Index x = scatter(number + kSamples, item.width() - 2);
            const double one = item.at(c - 1, y, x + 2) - item.at(c - 1, y, x);
            const double other = item.at(c, y, x + 2) - item.at(c, y, x);
            if (std::isfinite(one + other)) {
                product += one * other;
                first += one * one;
                second += other * other;
            }
        }
        if (product < kSharedEdges * std::sqrt(first * second))
            return false;
    }
    return true;
}

Action unscramblingFix(const ImageView& item, const Subject& subject, const Correction& correction,
                       const Scaling& scaling) {
    Script script;
    const int axis = channelAxis(subject.layout);
    const MemoryOrder trueOrder = opposite(correction.order);
    if (!scaling.isUniform())
        script.add(step::Denormalize{scaling, axis});
    if (correction.order != subject.order())
        script.add(toOrder(correction.order, subject.rank()));
    script.add(step::Reshape{shapeIn(subject, trueOrder, item.channels(), item.height(), item.width())});
    if (trueOrder != subject.order())
        script.add(toOrder(subject.order(), subject.rank()));
    if (!scaling.isUniform())
        script.add(step::Normalize{scaling, axis});
    return {"Replace the reshape (or view, or plain copy) between HWC and CHW with a transpose.", script};
}

std::optional<Finding> findScrambledAxes(const ImageView& item, const Subject& subject,
                                         const std::optional<Scaling>& grid, Correction& correction) {
    // A glance settles nearly every healthy item, whose other readings are several times rougher.
    constexpr Index kGlance = 24;
    constexpr double kWorthALook = 1.3;
    constexpr Index kLook = 1024;
    // Unscrambling a photo gives 0.1 to 0.8, the higher the finer its texture. Noise gives 1 +- 0.03.
    constexpr double kClearlySmoother = 0.87;
    if (!isPictureSized(item) || item.channels() == 1)
        return std::nullopt;
    const Scaling scaling = grid.value_or(Scaling{});
    const Flat flat{item, scaling};
    // The wrong reshape may have come before a correct transpose, so both orders are tried.
    for (const MemoryOrder order : {subject.order(), opposite(subject.order())}) {
        if (flat.ratio(order, kGlance) > kWorthALook)
            continue;
        const double ratio = flat.ratio(order, kLook);
        Correction trial = correction;
        trial.repair = Correction::Repair::Unscramble;
        trial.order = order;
        trial.scaledAfterDisorder = grid.has_value();
        if (grid)
            trial.values = Hypothesis::healthy({"", *grid});
        // Stripes and ramps are smooth in more than one reading, but only the true one has planes that agree.
        if (ratio > kClearlySmoother || flat.isGrey(kLook) ||
            (ratio > kClearlySmoother / 2 && !looksLikePhoto(repaired(item, trial))))
            continue;
        correction = trial;
        const bool planar = order == MemoryOrder::Planar;
        return Finding{
            "scrambled-axes",
            Severity::Fault,
            "the axes are scrambled, by a reshape where a transpose was needed",
            fmt::format("{} data was declared {}; read as it really is, neighbouring pixels are {} times more alike.",
                        planar ? "interleaved (HWC)" : "planar (CHW)", planar ? "CHW" : "HWC",
                        numberText(1 / std::max(ratio, 1e-3), 2)),
            unscramblingFix(item, subject, correction, scaling),
            true};
    }
    return std::nullopt;
}

std::optional<Finding> findWrongRowLength(const ImageView& item, const Subject& subject, Correction& correction) {
    // Swapping the sides of a 4:1 panorama changes the row length by this much. Larger factors are flattened
    // pictures in a table, which is healthy.
    constexpr Index kLargestFactor = 4;
    // Repacking a strided item of more elements than this would take longer than the scan.
    constexpr Index kLargestCopy = 1 << 22;
    const MemoryOrder order =
        item.channels() > 1 && item.isPacked(MemoryOrder::Interleaved) ? MemoryOrder::Interleaved : MemoryOrder::Planar;
    if (!isPictureSized(item) || (!item.isPacked(order) && item.itemSize() > kLargestCopy))
        return std::nullopt;
    const ImageView packed = packedAs(item, order);
    const Index perPixel = order == MemoryOrder::Interleaved ? item.channels() : 1;
    const Sequence sequence{packed.origin, packed.encoding,
                            item.pixels() * perPixel}; // One plane, since the step to the next would pass for a seam.
    const Index declared = item.width() * perPixel;
    const Index swapped = item.height() * perPixel;
    const Index longest = std::min(kLargestFactor * declared, item.pixels() * perPixel / (kSmallestPicture / 2));
    const std::vector<double> gaps = gapsByLag(sequence, longest + 1);
    if (std::ssize(gaps) <= declared)
        return std::nullopt;
    const Index shortest = std::max(declared / kLargestFactor, kSmallestPicture * perPixel);

    // Neighbouring lags are nearly as good as the true one, and a slanted texture can make them better. The seam
    // where rows end tells them apart, since it runs straight down only at the true length.
    const Index lowest = std::min_element(gaps.begin() + shortest, gaps.end()) - gaps.begin();
    Index found = lowest;
    double seam = 0;
    for (const Index lag : {lowest, lowest - perPixel, lowest + perPixel, swapped}) {
        if (lag < shortest || lag > longest || gaps[lag] > 1.15 * gaps[lowest])
            continue;
        const double jump = seamOf(sequence, lag, sequence.size, perPixel);
        if (jump > seam) {
            seam = jump;
            found = lag;
        }
    }
    // A square matrix that is constant along its diagonals repeats at its width plus one.
    const bool diagonal = item.channels() == 1 && declared == swapped && std::abs(found - declared) <= 2;
    // Rows that hold several whole shorter ones are flattened patches or tiles.
    const bool table = found != swapped && declared % found == 0;
    // In a Bayer mosaic every other row is alike, but the row between is no further off than the next pixel.
    const bool mosaic = found % declared == 0 && gaps[declared] < 1.5 * gaps[perPixel];
    if (found == declared || diagonal || table || mosaic || gaps[found] >= gaps[declared])
        return std::nullopt;

    // In a healthy picture the declared rows end in a jump; in a sheared one they end nowhere in particular.
    constexpr double kSeamContrast = 1.7;
    const double ratio = gaps[found] / gaps[declared];
    const double across = gaps[perPixel];
    const double declaredSeam = seamOf(sequence, declared, found, perPixel);
    const double foundSeam = found % declared == 0 ? seam : seamOf(sequence, found, declared, perPixel);
    const bool noDeclaredSeam = !(declaredSeam > kSeamContrast * across);
    // A true seam joins opposite edges, which are about as unlike as pixels half a row apart.
    const bool bySeam = ratio < 0.95 && foundSeam > 0.25 * gaps[found / 2 / perPixel * perPixel] &&
                        foundSeam > kSeamContrast * across && !(foundSeam < kSeamContrast * declaredSeam);
    const bool bySwap = found == swapped && ratio < 0.7 && noDeclaredSeam;
    // Exact repeats are tiles or a test pattern, not the next row of a picture.
    if ((!bySeam && !bySwap) || gaps[found] < across / 20)
        return std::nullopt;

    Correction trial = correction;
    trial.repair = Correction::Repair::Rewrap;
    trial.order = order;
    trial.rowLength = found;
    const ImageView fixed = repaired(item, trial);
    if (roughnessOf(withChannels(fixed, 0, 1)) > 0.8)
        return std::nullopt;
    correction = trial;
    // One channel may be a spectrogram or a matrix with a period of its own, so there it takes a clear gain.
    const bool certain = item.channels() > 1 || found == swapped || ratio < 0.6;
    return Finding{"wrong-row-length",
                   certain ? Severity::Fault : Severity::Risk,
                   found == swapped ? "height and width are swapped, so the picture shears"
                                    : "the row length is wrong, so the picture shears",
                   fmt::format("rows are declared {} pixels long, but the values repeat every {}; at that length, rows "
                               "are {} times more alike.",
                               item.width(), numberText(static_cast<double>(found) / static_cast<double>(perPixel)),
                               numberText(1 / ratio, 2)),
                   rowLengthFix(item, fixed, subject, correction),
                   true};
}

} // namespace ti
