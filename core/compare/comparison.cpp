#include "core/compare/comparison.hpp"

#include "core/compare/chain/geometry.hpp"
#include "core/compare/chain/turn.hpp"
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
    return comparison.verdict == Verdict::Explained && comparison.residual == Residual::None;
}

/// Ids that are all one more fit a line too, but nobody scales ids.
bool scalesIds(const Comparison& comparison) {
    const auto holdsIds = [](const Inspection& side) {
        return !side.meaning.is(Kind::Photo) || sizeOf(side.tensor.dtype()) >= 4;
    };
    const Inspection& a = *comparison.a;
    const Inspection& b = *comparison.b;
    return comparison.chain.causes.contains(CauseId::Scaling) && !isFloat(a.tensor.dtype()) &&
           !isFloat(b.tensor.dtype()) && (holdsIds(a) || holdsIds(b));
}

/// A in B's shape, and so read with B's axes.
std::shared_ptr<const Inspection> rewritten(const Comparison& comparison, const Rewrite& rewrite,
                                            const Control& control) {
    if (!rewrite.ofA)
        return comparison.b;
    InterpretedTensor tensor = *comparison.b;
    tensor.tensor = *rewrite.ofA;
    tensor.tensor.imageFile.reset();
    return std::make_shared<const Inspection>(inspect(tensor, {}, control.silent()));
}

/// Adopts the first rewrite that leaves nothing but a change of values that is explained in turn.
bool adoptAny(Comparison& comparison, const std::vector<Rewrite>& rewrites, const Control& control) {
    const CauseSet ofValues{CauseId::Scaling, CauseId::Precision};
    for (const Rewrite& rewrite : rewrites) {
        Comparison rest{rewritten(comparison, rewrite, control), comparison.b, comparison.tolerance};
        rest.tolerance.absolute = std::max(rest.tolerance.absolute, rewrite.rounding);
        Comparer comparer(rest, control);
        if (!comparer.measureAsTheyAre() && !(comparer.searchQuickly() && isExactlyExplained(rest) &&
                                              std::ranges::includes(ofValues, rest.chain.causes)))
            continue;
        rest.rewrittenA = std::exchange(rest.a, comparison.a);
        rest.rewrite = rewrite;
        rest.tolerance = comparison.tolerance;
        rest.before = comparison.before;
        rest.verdict = Verdict::Explained;
        rest.chain.causes.insert(rewrite.cause);
        if (rewrite.cause == CauseId::Remapped && comparison.a->tensor.shape != comparison.b->tensor.shape)
            rest.chain.causes.insert(CauseId::Layout);
        comparison = std::move(rest);
        return true;
    }
    return false;
}

/// From the cheapest and most telling explanations to those that fit nearly anything.
void findCauses(Comparison& comparison, const Control& control) {
    const Inspection& a = *comparison.a;
    const Inspection& b = *comparison.b;
    Comparer comparer(comparison, control);
    if (comparer.measureAsTheyAre())
        return;
    const auto adopts = [&](const std::vector<Rewrite>& rewrites) { return adoptAny(comparison, rewrites, control); };
    // A chain would take a table of targets for an image, and find it mirrored, scaled or mixed.
    if (adopts(proposeBoxFormat(a, b)) || adopts(proposeKeypointSwap(a, b, comparison.tolerance)) ||
        adopts(proposeIdShift(a, b, control)))
        return;
    // With no layout, what a chain takes for items and channels is a guess.
    const bool areImages = a.layout() != Layout::None && b.layout() != Layout::None;
    if (!areImages && adopts(proposeAxisOrders(a, b)))
        return;
    const bool found = comparer.searchQuickly();
    if (scalesIds(comparison) && adopts(proposeLookup(a, b, comparison.verdict == Verdict::Explained, control)))
        return;
    if (isExactlyExplained(comparison) || (areImages && adopts(proposeAxisOrders(a, b))) ||
        adopts(proposeSliceOrders(a, b, Slices::ItemsAndChannels, control)))
        return;
    if (!found)
        comparer.searchFully();
    if (isExactlyExplained(comparison) || adopts(proposeSliceOrders(a, b, Slices::Others, control)) ||
        adopts(proposeAnyOrder(a, b, control)))
        return;
    // A scaling that ends in a rounding is a table too, but says more.
    if (comparison.residual != Residual::UnderALevel || comparison.verdict != Verdict::Explained)
        adopts(proposeLookup(a, b, false, control));
}

/// Pillow and OpenCV give an image of 1, 2 or 4 bits, or an inverted one, as 0..255, and resize that. Null for others.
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

/// Where a region of a turned image lies in the image as stored.
Rect regionBeforeTurn(Rect region, const ImageView& stored, Orientation turn) {
    const Rect turned = oriented(stored, turn).bounds();
    region = region.intersected(turned);
    if (turn.mirrorColumns)
        region.left = turned.width - region.right();
    if (turn.mirrorRows)
        region.top = turned.height - region.bottom();
    return turn.transposed ? Rect{region.top, region.left, region.height, region.width} : region;
}

/// It gives no code, since the fix is to the palette or the scale, and not to the values that are stored.
Comparison compareDecoded(const DecodedPair& pair, const Comparison& stored, const Control& control) {
    const auto inspected = [&](const Tensor& tensor) {
        return std::make_shared<const Inspection>(inspect(InterpretedTensor::of(tensor), {}, control.silent()));
    };
    Comparison comparison{inspected(pair.a), inspected(pair.b), stored.tolerance};
    findCauses(comparison, control);
    comparison.verdict = std::max(comparison.verdict, Verdict::Close);
    explain(comparison);
    comparison.remark = pair.reason;
    comparison.fix.reset();
    comparison.pipeline.reset();
    if (comparison.differs())
        comparison.action = Action::advice(pair.advice, "This has to change where B is made.");
    return comparison;
}

} // namespace

std::string_view nameOf(Verdict verdict) {
    constexpr std::array<std::string_view, 4> kNames{"identical", "close", "explained", "different"};
    return kNames[static_cast<std::size_t>(verdict)];
}

bool Comparison::isIntended(const Cause& cause) const {
    return isFromSource() && kindOf(cause.id).fromSource == FromSource::Intended;
}

const Cause* Comparison::firstToMend() const {
    const Cause* first = nullptr;
    for (const Cause& cause : causes)
        if (!isIntended(cause) && (first == nullptr || kindOf(cause.id).urgency < kindOf(first->id).urgency))
            first = &cause;
    return first;
}

ReportOutcome Comparison::outcome() const {
    if (!differs())
        return ReportOutcome::Clear;
    if (verdict == Verdict::Different || b->isWrong())
        return ReportOutcome::Fault;
    return isFromSource() && firstToMend() == nullptr ? ReportOutcome::Clear : ReportOutcome::Suspect;
}

std::optional<Rect> Comparison::croppedRegionOfA() const {
    const auto* geometry = chain.find<Geometry>();
    if (geometry == nullptr || !chain.causes.contains(CauseId::Crop))
        return std::nullopt;
    return regionBeforeTurn(geometry->shownPartOfA(), a->view, orientationOf(chain));
}

std::optional<Shape> Comparison::worstIndex() const {
    if (!after || !after->worst)
        return std::nullopt;
    return indexOf(*after->worst, b->tensor.shape, b->axes());
}

Comparison compare(std::shared_ptr<const Inspection> a, std::shared_ptr<const Inspection> b, Tolerance tolerance,
                   const Control& control) {
    Comparison comparison{std::move(a), std::move(b), tolerance};
    if (const auto real = dequantizedPair(comparison.a->tensor, comparison.b->tensor))
        return compareDecoded(*real, comparison, control);
    findCauses(comparison, control);
    if (!comparison.differs()) {
        // Other indices are a difference whatever their colours, since they may be a mask's class ids.
        if (const auto colours = colouredPair(comparison.a->tensor, comparison.b->tensor))
            return compareDecoded(*colours, comparison, control);
        comparison.remark = oneSidedMeaningOf(comparison.a->tensor, comparison.b->tensor);
        if (!comparison.remark.empty())
            comparison.verdict = Verdict::Close;
    }
    const bool open = comparison.differs() && !isExactlyExplained(comparison);
    if (auto decoded = open ? asDecoded(*comparison.a, control) : nullptr) {
        Comparison again{std::move(decoded), comparison.b, tolerance};
        findCauses(again, control);
        if (isExactlyExplained(again))
            comparison = std::move(again);
    }
    explain(comparison);
    return comparison;
}

} // namespace ti
