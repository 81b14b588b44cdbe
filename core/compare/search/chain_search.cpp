#include "core/compare/search/chain_search.hpp"

#include "core/compare/cause_methods.hpp"
#include "core/compare/chain/turn.hpp"
#include "core/compare/search/cut_out.hpp"
#include "core/compare/search/geometry_fit.hpp"
#include "core/compare/search/resize_search.hpp"
#include "core/compare/search/value_match.hpp"
#include "core/meaning/border.hpp"

namespace ti {
namespace {

/// Rounding to 8 bits or bfloat16 leaves under 1% of a photo's contrast, and a shift by one pixel 5% and more.
constexpr double kSameElements = 0.012;
/// Heavy noise leaves up to this much, and an unrelated image 0.7 and more.
constexpr double kSameImageMisfit = 0.45;
/// Differently resampled images agree in their means over this many pixels a side.
constexpr Index kBlock = 6;
/// What float32 arithmetic leaves of the contrast.
constexpr double kExactMatch = 1e-5;

ImageView readAs(const std::optional<RepairOfB>& reading, const ImageView& b) {
    return reading ? reading->repair.ofItem.applyToItem(b) : b;
}

/// Adds the way in which B is read and A is turned, with their causes.
void addReadingAndTurn(Chain& chain, const std::optional<RepairOfB>& reading, Orientation orientation) {
    if (reading) {
        chain.set(*reading);
        chain.causes.insert(reading->cause);
    }
    if (!orientation.isIdentity()) {
        chain.set(Turn{orientation});
        chain.causes.insert(CauseId::Orientation);
    }
}

void setValues(Chain& chain, const ValueMatch& match) {
    for (const CauseId cause : ValueMap::kCauses)
        chain.causes.erase(cause);
    chain.causes.insert(match.causes.begin(), match.causes.end());
    chain.set(match.map);
}

/// Where much is left unexplained, the fit may be off by this much.
bool isNearlySameScale(const Geometry& geometry) {
    constexpr double kLooseFit = 0.1;
    return std::max(std::abs(geometry.across.step - 1), std::abs(geometry.down.step - 1)) < kLooseFit;
}

/// Names the causes of a geometry afresh, now that its whole sizes are known.
void nameExactCauses(Chain& chain, const Geometry& geometry) {
    const auto& [filter, across, down, eightBit] = geometry.exact.value();
    chain.causes.erase(CauseId::Resize);
    chain.causes.erase(CauseId::Crop);
    if (geometry.resizesExactly())
        chain.causes.insert(CauseId::Resize);
    const bool whole = across.length == across.resized && down.length == down.resized &&
                       across.sourceLength == geometry.source.width && down.sourceLength == geometry.source.height;
    if (!whole || (!geometry.isPadded() && geometry.shared != geometry.frame))
        chain.causes.insert(CauseId::Crop);
}

} // namespace

void ChainSearch::fitValues(Chain& chain, const ImageView& a, const ImageView& b, Index block) const {
    Chain moved = chain;
    moved.remove<ValueMap>();
    if (const auto* geometry = chain.find<Geometry>()) {
        Geometry unpadded = *geometry;
        unpadded.removePadding();
        moved.set(unpadded);
    }
    const Alignment alignment = moved.alignment(a.channels());
    setValues(chain, matchValues(alignment.ofA.applyToItem(a), alignment.ofB.applyToItem(b), recipes, block));
}

std::optional<ChainSearch::Candidate> ChainSearch::bestInPlace(const ImageView& a, const ImageView& b) const {
    std::optional<Candidate> best;
    const auto rank = [](const Candidate& one) {
        return std::tuple(std::max(one.misfit, kSameElements), one.misfit > kExactMatch, one.chain.causes.size());
    };
    for (const std::optional<RepairOfB>& reading : readingsOfB) {
        const ImageView read = readAs(reading, b);
        const Rect contentB = contentOf(read);
        for (const Orientation orientation : Orientation::all()) {
            const ImageView turned = oriented(a, orientation);
            if (turned.bounds() != read.bounds())
                continue;
            Rect region = contentOf(turned).intersected(contentB);
            region = region.empty() ? read.bounds() : region;
            const ValueMatch match = matchValues(cropped(turned, region), cropped(read, region), recipes, 1);
            Candidate candidate{{}, match.misfit};
            addReadingAndTurn(candidate.chain, reading, orientation);
            setValues(candidate.chain, match);
            if (!best || rank(candidate) < rank(*best))
                best = candidate;
            // A flat or symmetric bulk can match exactly in several ways, so only a whole match ends the search.
            if (match.misfit < kExactMatch && settleInPlace(candidate.chain, a, b).residual == Residual::None)
                return candidate;
        }
    }
    return best;
}

Trial ChainSearch::settleInPlace(Chain chain, const ImageView& a, const ImageView& b) const {
    // A line measured on float32 values is itself only good to about this many levels.
    constexpr double kFittedLine = 2e-3;
    // Gamma and grey end in a rounding to 8 bits; the gamma's own error of 0.001 adds a tenth of a level.
    constexpr double kRoundedCurve = 1.2;
    const ValueMap values = valueMapOf(chain, b.channels());
    Tolerance allowed = tolerance;
    if (std::ranges::any_of(values.affine, [](const Affine& line) { return line != Affine{}; }))
        allowed.absolute = std::max(allowed.absolute, kFittedLine * level);
    if (values.gamma != 1 || values.isGrey())
        allowed.absolute = std::max(allowed.absolute, kRoundedCurve * level);

    const Attempt attempt{.chain = chain, .a = a, .b = b, .recipes = recipes, .allowed = allowed, .level = level};
    if (std::optional<Trial> exact = attempt.verified(chain, allowed))
        return *exact;
    for (const CauseKind& kind : allCauseKinds())
        if (auto completed = kind.methods->complete != nullptr ? kind.methods->complete(attempt) : std::nullopt)
            return *completed;

    const Residual residual = classifyResidual(align(chain, a, b).value(), levelOfB());
    if (residual == Residual::Resampling)
        chain.causes.insert(CauseId::Resize);
    return {chain, residual, allowed};
}

std::optional<Trial> ChainSearch::findExactResize(const Chain& approximate, const ImageView& a,
                                                  const ImageView& b) const {
    // Another build of the same filter, such as torchvision's for bytes, moves a pixel by up to two levels; another
    // filter moves some by tens.
    constexpr double kSameFilterLevels = 2.15;
    // An RMS error under this many levels is none at all.
    constexpr double kNoError = 1e-3;
    // With no filter to round differently, a mean error above this many levels is a real difference.
    constexpr double kCopyError = 0.25;
    const Tolerance allowed{std::max(kSameFilterLevels * level, tolerance.absolute),
                            std::max(tolerance.relative, spacingAt(DType::BFloat16, 1) / 2)};
    Geometry geometry = *approximate.find<Geometry>();
    const ValueMap values = valueMapOf(approximate, b.channels());
    const Index channel = std::min<Index>(1, b.channels() - 1);
    const ImageView planeOfA =
        withChannels(oriented(a, orientationOf(approximate)), values.isGrey() ? 1 : values.channels[channel], 1);
    const ImageView planeOfB = withChannels(cropped(asRead(approximate, b), geometry.shared), channel, 1);
    std::optional<Trial> best;
    double lowest = kInfinity;
    for (op::Resize resize : proposeResizes(planeOfA, planeOfB, geometry)) {
        // A B that is on no 8-bit grid was resized as floats.
        resize.eightBit = recipes.exactB || !isFloat(b.encoding.dtype);
        geometry.exact = resize;
        Chain chain = approximate;
        chain.set(geometry);
        fitValues(chain, a, b, 1);
        const Metrics metrics = measure(align(chain, a, b).value(), allowed);
        if (!metrics.withinTolerance() || metrics.all.rms() > lowest - kNoError * level)
            continue;
        lowest = metrics.all.rms();
        if (!resize.resizes() && metrics.all.mean() > kCopyError * level)
            continue;
        nameExactCauses(chain, geometry);
        best = Trial{chain, Residual::None, allowed};
        if (lowest < kNoError * level)
            break;
    }
    return best;
}

std::optional<Trial> ChainSearch::searchMoved(const ImageView& a, const ImageView& b, const Control& control) const {
    std::optional<Trial> plain = settleMoved(a, b, std::nullopt, control);
    if (plain && plain->residual <= Residual::Resampling && !plain->chain.causes.contains(CauseId::Crop))
        return plain;
    const ImageView read = readAs(readingsOfB.front(), b);
    const auto* geometry = plain ? plain->chain.find<Geometry>() : nullptr;
    std::optional<RepeatedBorder> repeated =
        geometry != nullptr ? repeatedBorderAround(read, geometry->shared) : std::nullopt;
    if (!repeated)
        repeated = findRepeatedBorder(read);
    std::optional<Trial> padded = repeated ? settleMoved(a, b, repeated, control) : std::nullopt;
    const bool holds =
        padded && padded->chain.causes.contains(CauseId::Padding) && (!plain || padded->residual <= plain->residual);
    return holds ? padded : plain;
}

std::optional<Trial> ChainSearch::settleMoved(const ImageView& a, const ImageView& b,
                                              const std::optional<RepeatedBorder>& repeated,
                                              const Control& control) const {
    // Only a disorder that B shows by itself is worth the search for a geometry, and it comes first in the list.
    const std::optional<RepairOfB>& reading = readingsOfB.front();
    const ImageView read = readAs(reading, b);
    const auto fit =
        registerImages(cropped(a, contentOf(a)), cropped(read, repeated ? repeated->content : contentOf(read)),
                       repeated ? Turns::MirrorOnly : turns, control);
    if (!fit || (a.channels() > 1 && a.channels() < b.channels()))
        return std::nullopt;
    const ImageView turned = oriented(a, fit->orientation);
    const Rect contentA = contentOf(turned);
    const bool sameSize = turned.bounds() == read.bounds();
    // Where A's border is merely out of B's view, padding is the plainer account than a crop.
    const auto rank = [](const Trial& one) {
        return std::tuple(one.residual > Residual::Resampling, one.chain.causes.size(),
                          one.chain.causes.contains(CauseId::Crop));
    };
    std::optional<Trial> approximate;
    // A's border may be part of the image, or padding that B does not share.
    for (const Rect& source : {turned.bounds(), contentA}) {
        control.throwIfCancelled();
        const std::optional<GeometryFit> placed = layOut(*fit, contentA, source, read, repeated);
        if (!placed)
            break;
        Chain chain;
        chain.causes = placed->causes;
        const bool stays = chain.causes.empty() && sameSize;
        if (source != turned.bounds())
            chain.causes.insert(CauseId::Padding);
        addReadingAndTurn(chain, reading, fit->orientation);
        if (stays) {
            // Means over blocks would bias a curve or a rounding that holds element by element.
            fitValues(chain, a, b, 1);
            if (Trial exact = settleInPlace(chain, a, b); exact.residual == Residual::None)
                return exact;
        } else {
            chain.set(placed->geometry);
        }
        fitValues(chain, a, b, kBlock);
        if (auto exact = stays ? std::nullopt : findExactResize(chain, a, b))
            return exact;
        Trial trial = stays ? settleInPlace(chain, a, b)
                            : Trial{chain, classifyResidual(align(chain, a, b).value(), levelOfB(), sizesUnder(chain)),
                                    tolerance};
        if (trial.residual > Residual::Resampling && isNearlySameScale(placed->geometry))
            trial.chain.causes.erase(CauseId::Resize);
        if (trial.residual == Residual::Resampling || (!sameSize && trial.chain.causes.empty()))
            trial.chain.causes.insert(CauseId::Resize);
        if (!approximate || rank(trial) < rank(*approximate))
            approximate = trial;
        if (contentA == turned.bounds())
            break;
    }
    return approximate;
}

std::optional<Trial> ChainSearch::settleCutOut(const ImageView& a, const ImageView& b, const Control& control) const {
    const std::optional<Geometry> geometry = findCutOut(a, b, control);
    if (!geometry)
        return std::nullopt;
    Chain chain;
    chain.causes = {CauseId::Crop};
    chain.set(*geometry);
    fitValues(chain, a, b, 1);
    return findExactResize(chain, a, b);
}

std::optional<Trial> ChainSearch::quickly(const ImageView& a, const ImageView& b) const {
    const std::optional<Candidate> best = bestInPlace(a, b);
    return best && best->misfit <= kSameElements ? std::optional(settleInPlace(best->chain, a, b)) : std::nullopt;
}

std::optional<Trial> ChainSearch::fully(const ImageView& a, const ImageView& b, const Control& control) const {
    const std::optional<Candidate> best = bestInPlace(a, b);
    if (best && best->misfit <= kSameElements)
        return settleInPlace(best->chain, a, b);
    std::optional<Trial> moved = searchMoved(a, b, control);
    // The margins of a page look like padding, and so does the background around a face.
    if (!moved || moved->residual != Residual::None ||
        std::ranges::includes(moved->chain.causes, CauseSet{CauseId::Crop, CauseId::Padding}))
        if (std::optional<Trial> cut = settleCutOut(a, b, control))
            return cut;
    if (!best || (moved && (moved->residual == Residual::None || moved->chain.find<Geometry>() == nullptr)))
        return moved;
    // Over every pixel, since a line with no slope fits the bulk of any image that is mostly flat.
    const auto errorOf = [&](const Chain& chain) { return measure(align(chain, a, b).value(), tolerance).all.rms(); };
    const double inPlace = errorOf(best->chain);
    // A geometry can always be bent to leave a little less, and a plain margin be called padding. That is no cause.
    constexpr double kClearGain = 0.65;
    if (moved && errorOf(moved->chain) < kClearGain * inPlace)
        return moved;
    const double contrast = std::ranges::max(scan(b).channels, {}, &Moments::deviation).deviation();
    const bool related = inPlace <= kSameImageMisfit * contrast && best->misfit <= kSameImageMisfit;
    const std::optional<Trial> unmoved = related ? std::optional(settleInPlace(best->chain, a, b)) : std::nullopt;
    const bool onlyMovedHolds =
        moved && moved->residual <= Residual::Resampling && (!unmoved || unmoved->residual > Residual::Resampling);
    return onlyMovedHolds ? moved : unmoved;
}

} // namespace ti
