#include "core/compare/comparison.hpp"

#include "core/base/english.hpp"
#include "core/compare/chain/geometry.hpp"
#include "core/compare/chain/reorientation.hpp"
#include "core/compare/comparer.hpp"
#include "core/compare/decoded_pair.hpp"
#include "core/compare/explanation.hpp"
#include "core/diagnose/inspect.hpp"
#include "core/ops/values/cast.hpp"
#include "core/ops/values/denormalize.hpp"
#include "core/ops/values/round_levels.hpp"

#include <utility>

namespace ti {
namespace {

bool isExactlyExplained(const Comparison& comparison) {
    return comparison.verdict == CompareVerdict::Explained && comparison.residual == Residual::None;
}

/// Whether the chain explains class ids by a scaling. Shifted ids do fit a gain and an offset, but nobody scales ids.
bool scalesIds(const Comparison& comparison) {
    const auto holdsIds = [](const Inspection& side) {
        return !side.meaning.is(Kind::Photo) || sizeOf(side.tensor.dtype()) >= 4;
    };
    const Inspection& a = *comparison.a;
    const Inspection& b = *comparison.b;
    return comparison.chain.causes.contains(CauseId::Scaling) && !isFloat(a.tensor.dtype()) &&
           !isFloat(b.tensor.dtype()) && (holdsIds(a) || holdsIds(b));
}

/// Inspects the rewritten A, which has B's shape and is therefore read with B's axes.
std::shared_ptr<const Inspection> rewritten(const Comparison& comparison, const Rewrite& rewrite,
                                            const Control& control) {
    if (!rewrite.ofA)
        return comparison.b;
    InterpretedTensor tensor = *comparison.b;
    tensor.tensor = *rewrite.ofA;
    tensor.tensor.imageFile.reset();
    return std::make_shared<const Inspection>(inspect(tensor, {}, control.silent()));
}

/// Adopts the first rewrite after which A equals B, or differs from B only by a verified scaling or rounding.
bool adoptAny(Comparison& comparison, const std::vector<Rewrite>& rewrites, const Control& control) {
    const CauseSet ofValues{CauseId::Scaling, CauseId::Precision};
    for (const Rewrite& rewrite : rewrites) {
        Comparison rest{rewritten(comparison, rewrite, control), comparison.b, comparison.tolerance};
        rest.tolerance.absolute = std::max(rest.tolerance.absolute, rewrite.rounding);
        Comparer comparer(rest, control);
        const auto differsOnlyInValues = [&] {
            return comparer.searchQuickly() && isExactlyExplained(rest) &&
                   std::ranges::includes(ofValues, rest.chain.causes);
        };
        if (!comparer.measureDirectly() && !differsOnlyInValues())
            continue;
        rest.rewrittenA = std::exchange(rest.a, comparison.a);
        rest.rewrite = rewrite;
        rest.tolerance = comparison.tolerance;
        rest.before = comparison.before;
        rest.verdict = CompareVerdict::Explained;
        rest.chain.causes.insert(rewrite.cause);
        if (rewrite.cause == CauseId::Remapped && comparison.a->tensor.shape != comparison.b->tensor.shape)
            rest.chain.causes.insert(CauseId::Layout);
        comparison = std::move(rest);
        return true;
    }
    return false;
}

/// Tries explanations in order, from the cheapest and most specific to those that fit nearly anything.
void findCauses(Comparison& comparison, Effort effort, const Control& control) {
    const Inspection& a = *comparison.a;
    const Inspection& b = *comparison.b;
    Comparer comparer(comparison, control);
    if (comparer.measureDirectly())
        return;
    const auto adopts = [&](const std::vector<Rewrite>& rewrites) { return adoptAny(comparison, rewrites, control); };
    if (effort == Effort::Least) {
        if (a.tensor.shape == b.tensor.shape || !adopts(proposeAxisOrders(a, b)))
            comparer.giveUp();
        return;
    }
    // Targets come first, since a chain would treat a table of them as an image that is mirrored, scaled or mixed.
    if (adopts(proposeBoxFormat(a, b)) || adopts(proposeKeypointSwap(a, b, comparison.tolerance)) ||
        adopts(proposeIdShift(a, b, control)))
        return;
    // Without a layout, a chain can only guess which axes are items and channels, so axis orders are tried first.
    const bool areImages = a.layout() != Layout::None && b.layout() != Layout::None;
    if (!areImages && adopts(proposeAxisOrders(a, b)))
        return;
    const bool found = comparer.searchQuickly();
    if (scalesIds(comparison) && adopts(proposeLookup(a, b, comparison.verdict == CompareVerdict::Explained, control)))
        return;
    if (effort == Effort::Quick && !found)
        comparer.giveUp();
    if (effort == Effort::Quick)
        return;
    if (isExactlyExplained(comparison) || (areImages && adopts(proposeAxisOrders(a, b))) ||
        adopts(proposeSliceOrders(a, b, Slices::ItemsAndChannels, control)))
        return;
    if (!found)
        comparer.searchFully();
    if (isExactlyExplained(comparison) || adopts(proposeSliceOrders(a, b, Slices::Others, control)) ||
        adopts(proposeAnyOrder(a, b, control)))
        return;
    // A scaling followed by rounding would also fit a lookup table, but is the more informative cause.
    if (comparison.residual != Residual::UnderALevel || comparison.verdict != CompareVerdict::Explained)
        adopts(proposeLookup(a, b, false, control));
}

/// Converts an image of 1, 2 or 4 bits, or one where 0 is white, to 0..255, as Pillow and OpenCV do before they resize.
/// Returns null for any other input.
std::shared_ptr<const Inspection> asDecoded(const Inspection& a, const Control& control) {
    const double white = a.meaning.values.white.value_or(kWhite);
    const std::optional<ImageFileInfo>& image = a.tensor.imageFile;
    if (!image || !image->palette.empty() || white > kWhite || (white == kWhite && !image->whiteIsZero))
        return nullptr;
    const Scaling levels =
        image->whiteIsZero ? Scaling::uniform(kWhite, -kWhite / white) : Scaling::uniform(0, kWhite / white);
    Tensor decoded = Pipeline{op::Denormalize{levels, -1}, op::RoundLevels{}, op::Cast{DType::UInt8}}.apply(a.tensor);
    decoded.imageFile = image;
    decoded.imageFile->white = 0;
    decoded.imageFile->whiteIsZero = false;
    decoded.notes.emplace_back("Its samples are taken as 0..255, as Pillow and OpenCV give them.");
    return std::make_shared<const Inspection>(inspect(InterpretedTensor::of(decoded, a.choices), {}, control.silent()));
}

/// Maps a region of a flipped or rotated image back to the image as it is stored.
Rect regionAsStored(Rect region, const ImageView& stored, Orientation orientation) {
    const Rect reoriented = oriented(stored, orientation).bounds();
    region = region.intersected(reoriented);
    if (orientation.mirrorColumns)
        region.left = reoriented.width - region.right();
    if (orientation.mirrorRows)
        region.top = reoriented.height - region.bottom();
    return orientation.transposed ? Rect{region.top, region.left, region.height, region.width} : region;
}

/// Compares the decoded values. No code is generated, since the fix belongs in the palette or the quantization, and not
/// in the stored values.
Comparison compareDecoded(const DecodedPair& pair, const Comparison& stored, const Control& control) {
    const auto inspected = [&](const Tensor& tensor) {
        return std::make_shared<const Inspection>(inspect(InterpretedTensor::of(tensor), {}, control.silent()));
    };
    Comparison comparison{inspected(pair.a), inspected(pair.b), stored.tolerance};
    findCauses(comparison, Effort::Full, control);
    comparison.verdict = std::max(comparison.verdict, CompareVerdict::Close);
    explain(comparison);
    comparison.remark = pair.reason;
    comparison.fix.reset();
    comparison.pipeline.reset();
    if (comparison.differs())
        comparison.action = Action::advice(pair.advice, "This has to change where B is made.");
    return comparison;
}

/// Whether the first items have the same classes with the same scores, wherever their boxes are.
bool haveSameScores(const Detections& a, const Detections& b) {
    constexpr double kRounding = 0.006;
    const auto areAlike = [](const Detection& one, const Detection& other) {
        return one.id == other.id && std::abs(one.score - other.score) < kRounding;
    };
    return !a.of(0).empty() && std::ranges::equal(a.of(0), b.of(0), areAlike);
}

Action adviceOnDetections(const DetectionMatches& matches, const Detections& ofA, const Inspection& b) {
    if (matches.haveOtherUnits)
        return Action::advice("Multiply the boxes that run from 0 to 1 by the input's width and height.",
                              "Then compare them again.");
    // An end-to-end head leaves a duplicate now and then, and a missing suppression several for each object.
    const Index duplicates = b.meaning.detections->duplicates.value_or(0);
    if (duplicates - ofA.duplicates.value_or(0) >= std::max<Index>(matches.both, 1))
        return Action::advice(fmt::format("Check B's non-maximum suppression, since it lists {} of better boxes.",
                                          counted(duplicates, "duplicate")),
                              "The duplicates were removed before the boxes were matched.");
    if (matches.areAllShared())
        return Action::keeping(b.tensor,
                               "Nothing has to change if the same objects are enough; only the numbers differ.");
    if (haveSameScores(ofA, *b.meaning.detections))
        return Action::advice(
            "Check how the boxes are decoded, since the classes and scores are the same.",
            "One side may be in the photo's pixels and the other in the input's, or in another format.");
    return Action::advice("Compare the two inputs of the model, since other input gives other detections.",
                          "If the inputs are the same, the two models or their decoding differ.");
}

/// A detector's outputs are no images, so no crop or resize is looked for.
Comparison compareDetections(Comparison comparison, const Control& control) {
    const Inspection& a = *comparison.a;
    const Inspection& b = *comparison.b;
    Comparer comparer(comparison, control);
    const bool isSettled = comparer.measureDirectly() || adoptAny(comparison, proposeAxisOrders(a, b), control);
    if (!isSettled)
        comparer.giveUp();
    explain(comparison);
    const DetectionMatches& matches =
        comparison.matches.emplace(DetectionMatches::between(*a.meaning.detections, *b.meaning.detections));
    if (comparison.verdict == CompareVerdict::Different)
        comparison.action = adviceOnDetections(matches, *a.meaning.detections, b);
    return comparison;
}

} // namespace

std::string_view nameOf(CompareVerdict verdict) {
    constexpr std::array<std::string_view, 4> kNames{"identical", "close", "explained", "different"};
    return kNames[static_cast<std::size_t>(verdict)];
}

bool Comparison::isIntended(const Cause& cause) const {
    const bool swapsForModel = cause.id == CauseId::ChannelOrder && b->goal.order == ChannelOrder::Bgr;
    return isFromSource() && (kindOf(cause.id).fromSource == FromSource::Intended || swapsForModel);
}

const Cause* Comparison::firstToFix() const {
    const Cause* first = nullptr;
    for (const Cause& cause : causes)
        if (!isIntended(cause) && (first == nullptr || kindOf(cause.id).urgency < kindOf(first->id).urgency))
            first = &cause;
    return first;
}

Outcome Comparison::outcome() const {
    if (!differs())
        return Outcome::Clear;
    if (verdict == CompareVerdict::Different || b->outcome() == Outcome::Fault)
        return Outcome::Fault;
    return isFromSource() && firstToFix() == nullptr ? Outcome::Clear : Outcome::Suspect;
}

std::optional<Rect> Comparison::croppedRegionOfA() const {
    const auto* geometry = chain.find<Geometry>();
    if (geometry == nullptr || !chain.causes.contains(CauseId::Crop) || geometry->showsMoreThanA())
        return std::nullopt;
    return regionAsStored(geometry->shownPartOfA(), a->view, orientationOf(chain));
}

std::optional<Rect> Comparison::croppedRegionOfB() const {
    const auto* geometry = chain.find<Geometry>();
    const bool isCropped = geometry != nullptr && chain.causes.contains(CauseId::Crop) && geometry->showsMoreThanA();
    return isCropped ? std::optional(geometry->shared) : std::nullopt;
}

std::optional<Shape> Comparison::worstIndex() const {
    if (!after || !after->worst)
        return std::nullopt;
    return indexOf(*after->worst, b->tensor.shape, b->axes());
}

Comparison compare(std::shared_ptr<const Inspection> a, std::shared_ptr<const Inspection> b, Tolerance tolerance,
                   const Control& control, Effort effort) {
    Comparison comparison{std::move(a), std::move(b), tolerance};
    if (comparison.a->meaning.detections && comparison.b->meaning.detections)
        return compareDetections(std::move(comparison), control);
    if (const auto real = dequantizedPair(comparison.a->tensor, comparison.b->tensor))
        return compareDecoded(*real, comparison, control);
    findCauses(comparison, effort, control);
    if (!comparison.differs()) {
        // Only equal indices get here. Unequal ones differ whatever their colours, since they may be class ids.
        if (const auto colours = colouredPair(comparison.a->tensor, comparison.b->tensor))
            return compareDecoded(*colours, comparison, control);
        comparison.remark = metadataDifferenceOf(comparison.a->tensor, comparison.b->tensor);
        if (!comparison.remark.empty())
            comparison.verdict = CompareVerdict::Close;
    }
    const bool isUnexplained = comparison.differs() && !isExactlyExplained(comparison);
    if (auto decoded = isUnexplained ? asDecoded(*comparison.a, control) : nullptr) {
        Comparison again{std::move(decoded), comparison.b, tolerance};
        findCauses(again, effort, control);
        if (isExactlyExplained(again))
            comparison = std::move(again);
    }
    explain(comparison);
    return comparison;
}

} // namespace ti
