#include "core/compare/chain_search.hpp"

#include "core/compare/pipeline_search.hpp"
#include "core/compare/registration.hpp"
#include "core/diagnose/detectors.hpp"

namespace ti {
namespace {

using enum CauseKind;

/// Rounding to 8 bits or bfloat16 leaves under 1% of a photo's contrast, and a shift by one pixel 5% and more.
constexpr double kSameElements = 0.012;
/// Heavy noise leaves up to this much, and an unrelated picture 0.7 and more.
constexpr double kSamePicture = 0.45;
/// Differently resampled pictures agree in their means over this many pixels a side.
constexpr Index kBlock = 6;
/// An edge that the fit puts within this many of B's pixels of another is the same edge.
constexpr double kSameEdge = 1.6;

Rect contentOf(const ImageView& item) {
    const std::optional<Border> border = findBorder(item);
    return border ? border->content : item.bounds();
}

void addRepairCause(Chain& chain) {
    using Repair = Correction::Repair;
    const Repair repair = chain.repairOfB.repair;
    if (repair != Repair::None)
        chain.causes.insert(repair == Repair::Unscramble ? Scrambled
                            : repair == Repair::Rewrap   ? RowLength
                                                         : ByteOrder);
    if (!chain.orientation.isIdentity())
        chain.causes.insert(CauseKind::Orientation);
}

Pipeline copying(const Rect& region) {
    return {Filter::PilBilinear,
            {region.left, region.width, region.width, 0, region.width},
            {region.top, region.height, region.height, 0, region.height}};
}

struct Interval {
    Index start;
    Index end;
};

/// One axis of a geometry, from the fit between the two pictures' contents.
struct AxisLayout {
    Interval shared{};
    AxisWarp warp;
    bool cropped = false;

    /// `keepsFrame` says that A's own border counts as picture, so that the like border in B is no padding.
    AxisLayout(const AxisFit& fit, Interval contentA, Interval source, Interval contentB, Index sizeB,
               bool keepsFrame) {
        const auto lengthOfA = static_cast<double>(contentA.end - contentA.start);
        const double step = fit.scale * lengthOfA / static_cast<double>(contentB.end - contentB.start);
        const double origin = static_cast<double>(contentA.start - source.start) + fit.shift * lengthOfA -
                              step * static_cast<double>(contentB.start);
        const double first = -origin / step;
        const double last = first + static_cast<double>(source.end - source.start) / step;
        const Interval limit{keepsFrame && contentA.start > source.start ? 0 : contentB.start,
                             keepsFrame && contentA.end < source.end ? sizeB : contentB.end};
        // At one scale a shift by a single pixel is plain to see; after resizing, sizes are rounded.
        const double same = std::abs(step - 1) < 0.004 ? 0.75 : kSameEdge;
        const double before = first - static_cast<double>(limit.start);
        const double after = static_cast<double>(limit.end) - last;
        shared = {before > same ? static_cast<Index>(std::ceil(first - 0.1)) : limit.start,
                  after > same ? static_cast<Index>(last + 0.1) : limit.end};
        warp = {origin + step * static_cast<double>(shared.start), step};
        cropped = std::max(std::abs(before), std::abs(after)) > same;
    }
};

/// Sets the geometry and the causes that it implies. `source` is A, or its content alone.
bool layOut(Chain& chain, const Registration& fit, const Rect& contentA, const Rect& source, const ImageView& b) {
    const std::optional<Border> border = findBorder(b);
    const Rect contentB = border ? border->content : b.bounds();
    const bool keepsFrame = source != contentA;
    const AxisLayout across(fit.across, {contentA.left, contentA.right()}, {source.left, source.right()},
                            {contentB.left, contentB.right()}, b.width(), keepsFrame);
    const AxisLayout down(fit.down, {contentA.top, contentA.bottom()}, {source.top, source.bottom()},
                          {contentB.top, contentB.bottom()}, b.height(), keepsFrame);
    Geometry geometry{source,
                      {across.shared.start, down.shared.start, across.shared.end - across.shared.start,
                       down.shared.end - down.shared.start},
                      across.warp,
                      down.warp};
    if (geometry.shared.empty())
        return false;
    if (border && geometry.shared != b.bounds() && geometry.shared.united(contentB) == geometry.shared) {
        geometry.fill = border->fill;
        chain.causes.insert(Padding);
    }
    if (across.cropped || down.cropped)
        chain.causes.insert(Crop);
    const double drift = std::max(std::abs(across.warp.step - 1) * static_cast<double>(geometry.shared.width),
                                  std::abs(down.warp.step - 1) * static_cast<double>(geometry.shared.height));
    if (drift > 0.75)
        chain.causes.insert(Resize);
    chain.geometry = geometry;
    return true;
}

} // namespace

void ChainSearch::fitValues(Chain& chain, const ImageView& a, const ImageView& b, Index block) const {
    Chain moved{{}, chain.repairOfB, {}, chain.orientation, chain.geometry, ValueMap::identity(b.channels())};
    std::ranges::fill(moved.values.channels, 0);
    if (moved.geometry)
        moved.geometry->fill.clear();
    const Aligned pair = align(moved, a, b).value();
    const ValueMatch match = matchValues(pair.a, pair.b, recipes, block);
    std::erase_if(chain.causes, [](CauseKind kind) { return kind >= Channels; });
    chain.causes.insert(match.causes.begin(), match.causes.end());
    chain.values = match.map;
}

std::optional<ChainSearch::Candidate> ChainSearch::bestInPlace(const ImageView& a, const ImageView& b) const {
    std::optional<Candidate> best;
    const auto rank = [](const Candidate& one) {
        return std::tuple(std::max(one.misfit, kSameElements), one.misfit > 1e-5, one.chain.causes.size());
    };
    for (const Correction& reading : readingsOfB) {
        const ImageView read = repaired(b, reading);
        const Rect contentB = contentOf(read);
        for (const ti::Orientation orientation : ti::Orientation::all()) {
            const ImageView turned = oriented(a, orientation);
            if (turned.bounds() != read.bounds())
                continue;
            Rect region = contentOf(turned).intersected(contentB);
            region = region.empty() ? read.bounds() : region;
            const ValueMatch match = matchValues(cropped(turned, region), cropped(read, region), recipes, 1);
            Candidate candidate{{match.causes, reading, {}, orientation, {}, match.map}, match.misfit};
            addRepairCause(candidate.chain);
            if (!best || rank(candidate) < rank(*best))
                best = candidate;
            // A flat or symmetric bulk can match exactly in several ways, so only a whole match ends the search.
            if (match.misfit < 1e-5 && settleInPlace(candidate.chain, a, b).residual == Residual::None)
                return candidate;
        }
    }
    return best;
}

Trial ChainSearch::settleInPlace(Chain chain, const ImageView& a, const ImageView& b) const {
    // A line measured on float32 values is itself only good to about this many levels.
    constexpr double kFittedLine = 2e-3;
    Tolerance allowed = tolerance;
    if (std::ranges::any_of(chain.values.affine, [](const Affine& map) { return map != Affine{}; }))
        allowed.absolute = std::max(allowed.absolute, kFittedLine * level);
    // These end in a rounding to 8 bits; the gamma's own error of 0.001 adds a tenth of a level.
    if (chain.causes.contains(Gamma) || (!chain.values.channels.empty() && chain.values.channels[0] == kLuma))
        allowed.absolute = std::max(allowed.absolute, 1.2 * level);
    const auto holds = [&](const Chain& trial, Tolerance within) {
        return measure(align(trial, a, b).value(), within).withinTolerance();
    };
    if (holds(chain, allowed))
        return {chain, Residual::None, allowed};

    const ImageView read = repaired(b, chain.repairOfB);
    if (const auto border = findBorder(read)) {
        Chain refilled = chain;
        const Rect contentA = contentOf(oriented(a, chain.orientation));
        // A black fill hides black rows of the picture, which the other side's fill shows.
        const Rect content = contentA == read.bounds() ? border->content : border->content.united(contentA);
        refilled.geometry = Geometry{content, content, {}, {}, copying(content), border->fill};
        refilled.causes.insert(Padding);
        if (content != read.bounds() && holds(refilled, allowed))
            return {refilled, Residual::None, allowed};
    }

    const DType narrowest = std::min(
        ValueSample::of(a, scan(a).channels, 256).precision, ValueSample::of(read, scan(read).channels, 256).precision,
        [](DType one, DType other) { return infoOf(one).significandBits < infoOf(other).significandBits; });
    std::vector<ti::Precision> roundings;
    if (narrowest != DType::Float32)
        roundings.push_back({narrowest});
    if (recipes.b && recipes.exactB != recipes.exactA)
        roundings.insert(roundings.end(), {{DType::UInt8, *recipes.b, false}, {DType::UInt8, *recipes.b, true}});
    for (const ti::Precision& rounding : roundings) {
        Chain rounded = chain;
        rounded.precision = rounding;
        rounded.causes.insert(CauseKind::Precision);
        if (holds(rounded, allowed))
            return {rounded, Residual::None, allowed};
        // A value next to a tie may round the other way, by one whole step, if the arithmetic before it differed.
        constexpr double kMostTies = 0.02;
        const Tolerance oneStep = isFloat(rounding.dtype)
                                      ? Tolerance{allowed.absolute + level / 100, 1.01 * spacingAt(rounding.dtype, 1)}
                                      : Tolerance{1.05 * level, allowed.relative};
        if (measure(align(rounded, a, b).value(), allowed).all.shareOutside() < kMostTies && holds(rounded, oneStep))
            return {rounded, Residual::None, oneStep};
    }
    const Residual residual = classifyResidual(align(chain, a, b).value(), level);
    if (residual == Residual::Resampling)
        chain.causes.insert(Resize);
    return {chain, residual, allowed};
}

std::optional<Trial> ChainSearch::findPipeline(const Chain& approximate, const ImageView& a, const ImageView& b) const {
    // Another build of the same library, or resizing before the last rounding, moves a pixel by up to a level and
    // a half; another filter moves some by tens.
    const Tolerance allowed{std::max(1.6 * level, tolerance.absolute),
                            std::max(tolerance.relative, spacingAt(DType::BFloat16, 1) / 2)};
    const Geometry& rough = approximate.geometry.value();
    const Index channel = std::min<Index>(1, b.channels() - 1);
    const ImageView shared = cropped(repaired(b, approximate.repairOfB), rough.shared);
    const Index sourceChannel =
        approximate.values.channels[channel] == kLuma ? 1 : approximate.values.channels[channel];
    std::optional<Trial> best;
    double lowest = kInfinity;
    for (Pipeline pipeline : proposePipelines(withChannels(oriented(a, approximate.orientation), sourceChannel, 1),
                                              withChannels(shared, channel, 1), rough)) {
        // A B that is on no 8-bit grid was resized as floats.
        pipeline.eightBit = recipes.exactB || !isFloat(b.encoding.dtype);
        Chain chain = approximate;
        chain.geometry->pipeline = pipeline;
        fitValues(chain, a, b, 1);
        const Metrics metrics = measure(align(chain, a, b).value(), allowed);
        if (!metrics.withinTolerance() || metrics.all.rms() > lowest - level / 1000)
            continue;
        lowest = metrics.all.rms();
        std::erase_if(chain.causes, [](CauseKind kind) { return kind == Resize || kind == Crop; });
        if (pipeline.resizes())
            chain.causes.insert(Resize);
        const bool whole =
            pipeline.across.length == pipeline.across.resized && pipeline.down.length == pipeline.down.resized &&
            pipeline.across.sourceLength == rough.source.width && pipeline.down.sourceLength == rough.source.height;
        if (!whole || (rough.fill.empty() && rough.shared != repaired(b, chain.repairOfB).bounds()))
            chain.causes.insert(Crop);
        // With no filter to round differently, an error of a level is a real difference.
        if (!pipeline.resizes() && metrics.all.mean() > level / 4)
            continue;
        best = Trial{chain, Residual::None, allowed};
        if (lowest < level / 1000)
            break;
    }
    return best;
}

std::optional<Trial> ChainSearch::settleMoved(const Chain& start, const ImageView& a, const ImageView& b,
                                              const Control& control) const {
    const ImageView read = repaired(b, start.repairOfB);
    const auto fit = registerPictures(cropped(a, contentOf(a)), cropped(read, contentOf(read)), control);
    if (!fit)
        return std::nullopt;
    const ImageView turned = oriented(a, fit->orientation);
    const Rect contentA = contentOf(turned);
    std::optional<Trial> approximate;
    // A's border may be part of the picture, or padding that B does not share.
    for (const Rect& source : {turned.bounds(), contentA}) {
        control.throwIfCancelled();
        Chain chain = start;
        chain.orientation = fit->orientation;
        if (!layOut(chain, *fit, contentA, source, read) || (a.channels() > 1 && a.channels() < b.channels()))
            break;
        const bool stays = chain.causes.empty() && turned.bounds() == read.bounds();
        if (source != turned.bounds())
            chain.causes.insert(Padding);
        addRepairCause(chain);
        if (stays) {
            chain.geometry.reset();
            // Means over blocks would bias a curve or a rounding that holds element by element.
            fitValues(chain, a, b, 1);
            if (Trial exact = settleInPlace(chain, a, b); exact.residual == Residual::None)
                return exact;
        }
        fitValues(chain, a, b, kBlock);
        if (auto exact = stays ? std::nullopt : findPipeline(chain, a, b))
            return exact;
        Trial trial = stays ? settleInPlace(chain, a, b)
                            : Trial{chain, classifyResidual(align(chain, a, b).value(), level), tolerance};
        if (trial.residual == Residual::Resampling ||
            (!stays && turned.bounds() != read.bounds() && trial.chain.causes.empty()))
            trial.chain.causes.insert(Resize);
        // Where A's border is merely out of B's view, padding is the plainer account than a crop.
        const auto rank = [](const Trial& one) {
            return std::tuple(one.residual > Residual::Resampling, one.chain.causes.size(),
                              one.chain.causes.contains(Crop));
        };
        if (!approximate || rank(trial) < rank(*approximate))
            approximate = trial;
        if (contentA == turned.bounds())
            break;
    }
    return approximate;
}

std::optional<Trial> ChainSearch::quickly(const ImageView& a, const ImageView& b) const {
    const std::optional<Candidate> best = bestInPlace(a, b);
    return best && best->misfit <= kSameElements ? std::optional(settleInPlace(best->chain, a, b)) : std::nullopt;
}

std::optional<Trial> ChainSearch::fully(const ImageView& a, const ImageView& b, const Control& control) const {
    const std::optional<Candidate> best = bestInPlace(a, b);
    if (best && best->misfit <= kSameElements)
        return settleInPlace(best->chain, a, b);
    // Only a disorder that B shows by itself is worth the search for a geometry, and it comes first in the list.
    if (auto moved = settleMoved({{}, readingsOfB.front()}, a, b, control))
        return moved;
    // Over every pixel, since a line with no slope fits the bulk of any picture that is mostly flat.
    const bool related =
        best && measure(align(best->chain, a, b).value(), tolerance).all.rms() <=
                    kSamePicture * std::ranges::max(scan(b).channels, {}, &Moments::deviation).deviation();
    return related && best->misfit <= kSamePicture ? std::optional(settleInPlace(best->chain, a, b)) : std::nullopt;
}

} // namespace ti
