#include "core/diagnose/detector.hpp"
#include "core/diagnose/detectors/geometry/scrambled_frames.hpp"
#include "core/diagnose/detectors/geometry/tiled_copies.hpp"
#include "core/diagnose/detectors/memory_position.hpp"
#include "core/diagnose/unscrambling_repair.hpp"
#include "core/meaning/border.hpp"
#include "core/meaning/texture.hpp"
#include "core/tensor/sequence.hpp"

// An image is smooth, so the right reading of its memory is the one in which neighbours are most alike.
namespace ti {
namespace {

/// Measures how smooth an item is when its memory is read as planar or as interleaved.
struct MemoryOrderProbe {
    const ImageView& item;
    const Scaling& scaling;

    [[nodiscard]] double at(const Position& p) const {
        return scaling.level(p.channel, item.at(p.channel, p.row, p.column));
    }

    /// The absolute differences from an element to its right and lower neighbours, with memory laid out in `laidOut`
    /// and read as `readAs`.
    [[nodiscard]] double gaps(const Position& p, MemoryOrder laidOut, MemoryOrder readAs) const {
        const Index pixel = p.row * item.width() + p.column;
        const Index flat =
            laidOut == MemoryOrder::Planar ? p.channel * item.pixels() + pixel : pixel * item.channels() + p.channel;
        const Index step = readAs == MemoryOrder::Planar ? 1 : item.channels();
        const double here = at(p);
        double sum = 0;
        for (const Index lag : {step, step * item.width()})
            sum += finiteGap(
                here, at(positionInMemory(item, flat + lag < item.itemSize() ? flat + lag : flat - lag, laidOut)));
        return sum;
    }

    /// Whether the first and third channel are equal. That proves a grey image in the right order, however smooth
    /// another order looks.
    [[nodiscard]] bool isGrey(Index samples) const {
        // Undoing a recipe leaves equal levels up to half a level apart.
        const double rounding = scaling == Scaling{} ? 0 : 0.5;
        for (Index number = 0; number < samples; ++number) {
            const Position p = positionInMemory(item, scatter(number, item.pixels()), MemoryOrder::Planar);
            if (std::abs(at(p) - at({0, 2, p.row, p.column})) > rounding)
                return false;
        }
        return true;
    }

    /// The item's roughness when it is unscrambled from `order`, divided by its roughness as declared.
    [[nodiscard]] double ratio(MemoryOrder order, Index samples) const {
        double declared = 0;
        double other = 0;
        for (Index number = 0; number < samples; ++number) {
            const Position p = positionInMemory(item, scatter(number, item.itemSize()), MemoryOrder::Planar);
            declared += gaps(p, order, order);
            other += gaps(p, order, opposite(order));
        }
        return declared > 0 ? other / declared : kInfinity;
    }
};

Finding describe(MemoryOrder declared, double ratio) {
    // This floor keeps the reported gain finite for flat images.
    constexpr double kLowestRatio = 1e-3;
    const bool planar = declared == MemoryOrder::Planar;
    Evidence evidence{planar ? "interleaved ({really}) data" : "planar ({really}) data",
                      {Fact::word("really", planar ? "HWC" : "CHW")}};
    evidence.add(
        " was declared {declared}, as by a reshape where a transpose was needed. When it is read as {really}, the "
        "difference between neighbouring pixels is {gain} times smaller.",
        {Fact::word("declared", planar ? "CHW" : "HWC"), Fact::number("gain", 1 / std::max(ratio, kLowestRatio), 2)});
    return {.id = FindingId::ScrambledAxes,
            .basis = FindingBasis::Verified,
            .title = "the axes are scrambled",
            .evidence = evidence,
            .fix = {std::string(kUnscramblingAdvice)}};
}

/// Describes a scramble that was followed by a resize or crop, which mixes the pixels beyond repair.
Finding describeResized(const TiledCopies& copies) {
    return {.id = FindingId::ScrambledAxes,
            .basis = FindingBasis::Verified,
            .title = "the axes were scrambled before a resize or crop",
            .evidence = {"the image repeats in grey every {across} pixels across and {down} down, as planar (CHW) "
                         "data does when it is reshaped to HWC instead of transposed.",
                         {Fact::count("across", copies.across), Fact::count("down", copies.down)}},
            .fix = Action::advice(std::string(kUnscramblingAdvice),
                                  "Upstream, before the resize: x = x.transpose(1, 2, 0)"),
            .form = 1};
}

void detectScrambledAxes(ItemCase& item) {
    // A few samples clear nearly every healthy item, since it is several times rougher in the other order.
    constexpr Index kQuickSamples = 24;
    constexpr double kClearlyRougher = 1.3;
    constexpr Index kFullSamples = 1024;
    // The roughness ratio is 0.1 to 0.8 for a scrambled photo (higher with finer texture), and 1 +- 0.03 for noise.
    constexpr double kClearlySmoother = 0.87;
    if (!isImageSized(item.view) || item.view.channels() == 1)
        return;
    const Scaling scaling = item.fit ? item.fit->stored() : Scaling{};
    const MemoryOrderProbe probe{item.view, scaling};
    const MemoryOrder declared = item.form->axes.order();
    // The wrong reshape may have come before a correct transpose, so both orders are tried.
    for (const MemoryOrder order : {declared, opposite(declared)}) {
        if (probe.ratio(order, kQuickSamples) > kClearlyRougher)
            continue;
        const double ratio = probe.ratio(order, kFullSamples);
        if (!(ratio <= kClearlySmoother) || probe.isGrey(kFullSamples))
            continue;
        Repair repair = unscramblingRepair(*item.form, order, scaling);
        // Stripes and ramps are smooth in more than one reading, but only the true one has planes that agree.
        if (ratio > kClearlySmoother / 2 && !looksLikePhoto(repair.ofItem.applyToItem(item.view)))
            continue;
        item.report(describe(order, ratio), std::move(repair));
        return;
    }
    if (const auto copies = findTiledCopies(cropped(item.view, contentOf(item.view))))
        item.report(describeResized(*copies));
}

} // namespace

const Detectors detectors::kScrambledAxes{
    .item = ItemDetector{ItemScope::Memory, kPhotographs, detectScrambledAxes},
    .tensor = TensorDetector{TensorScope::Bytes, {Kind::Photo, Kind::Video}, detectScrambledFrames}};

} // namespace ti
