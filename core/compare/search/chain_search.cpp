#include "core/compare/search/chain_search.hpp"

#include "core/compare/cause_methods.hpp"
#include "core/compare/chain/reorientation.hpp"
#include "core/compare/search/exact_crop.hpp"
#include "core/compare/search/geometry_fit.hpp"
#include "core/compare/search/resize_search.hpp"
#include "core/compare/search/value_match.hpp"
#include "core/meaning/border.hpp"

namespace ti {
namespace {

/// Rounding to 8 bits or bfloat16 gives an error under 1% of a photo's contrast, and a one-pixel shift 5% or more.
constexpr double kSameElements = 0.012;
/// Heavy noise gives a relative error of up to this, and an unrelated image 0.7 or more.
constexpr double kSameImageError = 0.45;
/// Images that were resampled differently still agree in their means over blocks of this size.
constexpr Index kBlock = 6;
/// The error of float32 arithmetic, relative to the contrast.
constexpr double kExactMatch = 1e-5;

ImageView withRepair(const std::optional<RepairOfB>& part, const ImageView& b) {
    return part ? part->repair.ofItem.applyToItem(b) : b;
}

/// Adds B's repair and A's orientation to the chain, with their causes.
void addRepairAndOrientation(Chain& chain, const std::optional<RepairOfB>& repair, Orientation orientation) {
    if (repair) {
        chain.set(*repair);
        chain.causes.insert(repair->cause);
    }
    if (!orientation.isIdentity()) {
        chain.set(Reorientation{orientation});
        chain.causes.insert(CauseId::Orientation);
    }
}

void setValues(Chain& chain, const ValueMatch& match) {
    for (const CauseId cause : ValueMap::kCauses)
        chain.causes.erase(cause);
    chain.causes.insert(match.causes.begin(), match.causes.end());
    chain.set(match.map);
}

/// Whether the scale is 1, within the error that the fit has when much of the difference is unexplained.
bool isNearlySameScale(const Geometry& geometry) {
    constexpr double kLooseFit = 0.1;
    return std::max(std::abs(geometry.across.step - 1), std::abs(geometry.down.step - 1)) < kLooseFit;
}

/// Decides again whether the chain has a resize and a crop, now that the geometry's exact sizes are known.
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

std::optional<ChainSearch::Candidate> ChainSearch::bestWithoutGeometry(const ImageView& a, const ImageView& b) const {
    std::optional<Candidate> best;
    const auto rank = [](const Candidate& one) {
        return std::tuple(std::max(one.relativeError, kSameElements), one.relativeError > kExactMatch,
                          one.chain.causes.size());
    };
    for (const std::optional<RepairOfB>& repair : repairsOfB) {
        const ImageView repairedB = withRepair(repair, b);
        const Rect contentB = contentOf(repairedB);
        for (const Orientation orientation : Orientation::all()) {
            const ImageView reorientedA = oriented(a, orientation);
            if (reorientedA.bounds() != repairedB.bounds())
                continue;
            Rect region = contentOf(reorientedA).intersected(contentB);
            region = region.empty() ? repairedB.bounds() : region;
            const ValueMatch match = matchValues(cropped(reorientedA, region), cropped(repairedB, region), recipes, 1);
            Candidate candidate{{}, match.relativeError};
            addRepairAndOrientation(candidate.chain, repair, orientation);
            setValues(candidate.chain, match);
            if (!best || rank(candidate) < rank(*best))
                best = candidate;
            // A mostly flat or symmetric image can match in several ways, so stop only if every pixel matches.
            if (match.relativeError < kExactMatch &&
                verifyWithoutGeometry(candidate.chain, a, b).residual == Residual::None)
                return candidate;
        }
    }
    return best;
}

Trial ChainSearch::verifyWithoutGeometry(Chain chain, const ImageView& a, const ImageView& b) const {
    // A gain and offset fitted to float32 values are only accurate to about this many 8-bit levels.
    constexpr double kFittedLine = 2e-3;
    // Gamma and grey conversions round to 8 bits, and the fitted gamma's error of 0.001 adds a tenth of a level.
    constexpr double kRoundedCurve = 1.2;
    const ValueMap values = valueMapOf(chain, b.channels());
    Tolerance allowed = tolerance;
    if (std::ranges::any_of(values.affine, [](const Affine& line) { return line != Affine{}; }))
        allowed.absolute = std::max(allowed.absolute, kFittedLine * level);
    if (values.isCurved() || values.isGrey())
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
    // Another implementation of the same filter, such as torchvision's for uint8, changes a pixel by up to two levels.
    // A different filter changes some pixels by tens of levels.
    constexpr double kSameFilterLevels = 2.15;
    // An RMS error under this many levels counts as zero.
    constexpr double kNoError = 1e-3;
    // A crop with no resize has no filter to round differently, so a mean error above this many levels is real.
    constexpr double kCopyError = 0.25;
    const Tolerance allowed{std::max(kSameFilterLevels * level, tolerance.absolute),
                            std::max(tolerance.relative, spacingAt(DType::BFloat16, 1) / 2)};
    Geometry geometry = *approximate.find<Geometry>();
    const ValueMap values = valueMapOf(approximate, b.channels());
    const Index channel = std::min<Index>(1, b.channels() - 1);
    const ImageView planeOfA =
        withChannels(oriented(a, orientationOf(approximate)), values.isGrey() ? 1 : values.channels[channel], 1);
    const ImageView planeOfB = withChannels(cropped(afterRepair(approximate, b), geometry.shared), channel, 1);
    std::optional<Trial> best;
    double lowest = kInfinity;
    for (op::Resize resize : proposeResizes(planeOfA, planeOfB, geometry)) {
        // If B's values are not on an 8-bit grid, B was resized in floating point.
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

std::optional<Trial> ChainSearch::searchWithGeometry(const ImageView& a, const ImageView& b,
                                                     const Control& control) const {
    std::optional<Trial> plain = fitGeometry(a, b, std::nullopt, control);
    if (plain && plain->residual <= Residual::Resampling && !plain->chain.causes.contains(CauseId::Crop))
        return plain;
    const ImageView repairedB = withRepair(repairsOfB.front(), b);
    const auto* geometry = plain ? plain->chain.find<Geometry>() : nullptr;
    std::optional<RepeatedBorder> repeated =
        geometry != nullptr ? repeatedBorderAround(repairedB, geometry->shared) : std::nullopt;
    if (!repeated)
        repeated = findRepeatedBorder(repairedB);
    std::optional<Trial> padded = repeated ? fitGeometry(a, b, repeated, control) : std::nullopt;
    if (!padded || !padded->chain.causes.contains(CauseId::Padding))
        return plain;
    // A plain or dark margin can pass for a repeated border, so that must explain the pair to count.
    const bool explains = padded->residual <= Residual::Resampling;
    return !plain || (explains && padded->residual <= plain->residual) ? padded : plain;
}

std::optional<Trial> ChainSearch::fitGeometry(const ImageView& a, const ImageView& b,
                                              const std::optional<RepeatedBorder>& repeated,
                                              const Control& control) const {
    // Registration is slow, so it is tried only with the repair that B's own diagnosis found, which is listed first.
    const std::optional<RepairOfB>& repair = repairsOfB.front();
    const ImageView repairedB = withRepair(repair, b);
    const auto fit = registerImages(cropped(a, contentOf(a)),
                                    cropped(repairedB, repeated ? repeated->content : contentOf(repairedB)),
                                    repeated ? OrientationSearch::MirrorOnly : orientations, control);
    if (!fit || (a.channels() > 1 && a.channels() < b.channels()))
        return std::nullopt;
    const ImageView reorientedA = oriented(a, fit->orientation);
    const Rect contentA = contentOf(reorientedA);
    const bool sameSize = reorientedA.bounds() == repairedB.bounds();
    // If B merely lacks A's border, padding is a simpler explanation than a crop.
    const auto rank = [](const Trial& one) {
        return std::tuple(one.residual > Residual::Resampling, one.chain.causes.size(),
                          one.chain.causes.contains(CauseId::Crop));
    };
    std::optional<Trial> approximate;
    // A's border may be part of the image, or padding that B does not have.
    for (const Rect& source : {reorientedA.bounds(), contentA}) {
        control.throwIfCancelled();
        const std::optional<GeometryFit> placed = geometryFrom(*fit, contentA, source, repairedB, repeated);
        if (!placed)
            break;
        Chain chain;
        chain.causes = placed->causes;
        const bool needsNoGeometry = chain.causes.empty() && sameSize;
        if (source != reorientedA.bounds())
            chain.causes.insert(CauseId::Padding);
        addRepairAndOrientation(chain, repair, fit->orientation);
        if (needsNoGeometry) {
            // Block means would bias a gamma curve or a rounding, so the values are first fitted pixel by pixel.
            fitValues(chain, a, b, 1);
            if (Trial exact = verifyWithoutGeometry(chain, a, b); exact.residual == Residual::None)
                return exact;
        } else {
            chain.set(placed->geometry);
        }
        fitValues(chain, a, b, kBlock);
        if (auto exact = needsNoGeometry ? std::nullopt : findExactResize(chain, a, b))
            return exact;
        Trial trial =
            needsNoGeometry
                ? verifyWithoutGeometry(chain, a, b)
                : Trial{chain, classifyResidual(align(chain, a, b).value(), levelOfB(), sizesUnder(chain)), tolerance};
        if (trial.residual > Residual::Resampling && isNearlySameScale(placed->geometry))
            trial.chain.causes.erase(CauseId::Resize);
        if (!needsNoGeometry && (trial.residual == Residual::Resampling || (!sameSize && trial.chain.causes.empty())))
            trial.chain.causes.insert(CauseId::Resize);
        if (!approximate || rank(trial) < rank(*approximate))
            approximate = trial;
        if (contentA == reorientedA.bounds())
            break;
    }
    return approximate;
}

std::optional<Trial> ChainSearch::tryExactCrop(const ImageView& a, const ImageView& b, const Control& control) const {
    const std::optional<Geometry> geometry = findExactCrop(a, b, control);
    if (!geometry)
        return std::nullopt;
    Chain chain;
    chain.causes = {CauseId::Crop};
    chain.set(*geometry);
    fitValues(chain, a, b, 1);
    return findExactResize(chain, a, b);
}

std::optional<Trial> ChainSearch::quickSearch(const ImageView& a, const ImageView& b) const {
    const std::optional<Candidate> best = bestWithoutGeometry(a, b);
    return best && best->relativeError <= kSameElements ? std::optional(verifyWithoutGeometry(best->chain, a, b))
                                                        : std::nullopt;
}

std::optional<Trial> ChainSearch::fullSearch(const ImageView& a, const ImageView& b, const Control& control) const {
    const std::optional<Candidate> best = bestWithoutGeometry(a, b);
    if (best && best->relativeError <= kSameElements)
        return verifyWithoutGeometry(best->chain, a, b);
    std::optional<Trial> moved = searchWithGeometry(a, b, control);
    // The margins of a page or the background around a face can be mistaken for padding, so try a plain crop too.
    const bool isExact = moved && moved->residual == Residual::None;
    if (!isExact || std::ranges::includes(moved->chain.causes, CauseSet{CauseId::Crop, CauseId::Padding}))
        if (std::optional<Trial> cut = tryExactCrop(a, b, control))
            return cut;
    if (!best || isExact || (moved && moved->chain.find<Geometry>() == nullptr))
        return moved;
    // This error covers every pixel, since a gain of zero fits the inliers of any image that is mostly flat.
    const auto errorOf = [&](const Chain& chain) { return measure(align(chain, a, b).value(), tolerance).all.rms(); };
    const double errorWithoutGeometry = errorOf(best->chain);
    // Fitting a geometry always reduces the error a little, and any plain margin can pass for padding, so the geometry
    // counts as a cause only if it reduces the error to this share.
    constexpr double kMostErrorLeft = 0.65;
    if (moved && errorOf(moved->chain) < kMostErrorLeft * errorWithoutGeometry)
        return moved;
    const double contrast = std::ranges::max(scan(b).channels, {}, &Moments::deviation).deviation();
    const bool related = errorWithoutGeometry <= kSameImageError * contrast && best->relativeError <= kSameImageError;
    const std::optional<Trial> withoutGeometry =
        related ? std::optional(verifyWithoutGeometry(best->chain, a, b)) : std::nullopt;
    const bool onlyGeometryExplains = moved && moved->residual <= Residual::Resampling &&
                                      (!withoutGeometry || withoutGeometry->residual > Residual::Resampling);
    return onlyGeometryExplains ? moved : withoutGeometry;
}

} // namespace ti
