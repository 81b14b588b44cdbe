#include "core/diagnose/inspect.hpp"

#include "core/diagnose/advice/source_and_target.hpp"
#include "core/diagnose/advice/usual_action.hpp"
#include "core/diagnose/detector.hpp"
#include "core/diagnose/engine/batch_examiner.hpp"
#include "core/diagnose/engine/coverage_of_tensor.hpp"
#include "core/meaning/kinds/kind_guess.hpp"
#include "core/meaning/recipes/family.hpp"
#include "core/meaning/texture.hpp"
#include "core/stats/masked.hpp"
#include "core/verdict/resolve.hpp"
#include "core/verdict/symptoms.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

void runDetectors(TensorScope scope, const Inspection& inspection, BatchResults& batch, const Control& control) {
    TensorCase whole{inspection, batch, control};
    for (const auto& [id, checks] : kDetectors) {
        const std::optional<TensorDetector>& detector = checks->tensor;
        if (!detector || detector->scope != scope || !detector->appliesTo.contains(inspection.meaning.kind.value))
            continue;
        if (inspection.goal.checkScope && !bearsOnContracts(id))
            continue;
        // What `resolve` would drop as a symptom is not worth the search.
        if (!anyExplains(SymptomScope::Tensor, batch.findings, {.id = id}))
            detector->run(whole);
    }
}

/// The values mean nothing as they are. If a repair gives them back, the first item's recipe stands for all.
void fitRecipeOnceRepaired(const Inspection& inspection, BatchResults& batch, const Control& control) {
    Restoration restoration = batch.restorations.of(0);
    if (!restoration.repair)
        return;
    Inspection first = inspection;
    first.view = restoration.repaired(inspection.view.item(0));
    first.statistics = scan(first.view, control.silent());
    batch.recipe = examineItems(first, control).recipe;
    if (batch.recipe)
        restoration.values = batch.recipe->hypothesis;
    batch.restorations = Restorations(restoration);
}

/// Ids are no 8-bit levels to be wrapped or rescaled, but whole ones in 0..255 are still plain pixels.
std::optional<RecipeFit> recipeOfLabels(const Inspection& inspection) {
    // The extremes are always part of a sample, so a small one settles it.
    constexpr Index kSampledPixels = 1024;
    const std::optional<RecipeFit> fit = fitGrid(
        ValueSample::of(inspection.view.item(0), inspection.statistics.channels, kSampledPixels), allHypotheses());
    return fit && fit->recipe().isPixels() ? fit : std::nullopt;
}

void adoptRecipe(const BatchResults& batch, Inspection& inspection) {
    ValueDomain& values = inspection.meaning.values;
    values.recipe = batch.recipe;
    values.structureless = batch.structureless;
    const std::optional<Scaling>& stated = inspection.choices.recipe;
    if (stated && values.recipe && values.recipe->recipe().scaling.distanceTo(*stated) < kSameConstants)
        values.basis = Basis::Chosen;
    if (Goal& goal = inspection.goal; goal.anyOfFamily && goal.recipe && values.recipe &&
                                      areAlike(goal.recipe->scaling, values.recipe->recipe().scaling))
        goal.recipe = values.recipe->recipe();
}

/// The items mean nothing as they are, so the recipe is that of the mended tensor.
void adoptMended(BatchResults& batch, Inspection& inspection, const Control& control) {
    InterpretedTensor mended = inspection;
    mended.tensor = batch.mending.value().apply(inspection.tensor);
    inspection.mended = std::make_shared<const Inspection>(inspect(mended, inspection.goal, control));
    batch.recipe = inspection.mended->recipe();
    if (batch.recipe)
        batch.restorations = Restorations({.values = batch.recipe->hypothesis});
    adoptRecipe(batch, inspection);
    inspection.meaning.order = inspection.mended->meaning.order;
}

std::optional<LabelMap> labelsOf(const Inspection& inspection, const Control& control) {
    const Interpretation& meaning = inspection.meaning;
    const std::optional<ImageFileInfo>& image = inspection.tensor.imageFile;
    if (meaning.is(Kind::Labels))
        return countLabels(inspection.view, inspection.statistics, control);
    const bool open = meaning.kind.basis != Basis::Chosen &&
                      meaning.isAmong({Kind::Photo, Kind::Features, Kind::Volume, Kind::Other});
    return open && !(image && !image->palette.empty()) ? findLabelMap(inspection.view, inspection.statistics, control)
                                                       : std::nullopt;
}

/// What a kind that has no recipe tells of its values instead.
void summarizeValues(Inspection& inspection, const Control& control) {
    ValueDomain& values = inspection.meaning.values;
    if (inspection.meaning.isAmong(kMeasurements) && inspection.statistics.all.count > 0)
        values.measured = MeasuredRange::of(inspection.view, inspection.statistics.all);
    else if (inspection.meaning.is(Kind::Scores))
        values.top = topClassesOf(inspection.tensor);
    else if (inspection.meaning.is(Kind::ClassIds))
        values.labels = countLabels(inspection.view, inspection.statistics, control.silent());
}

BatchResults examineValues(Inspection& inspection, const Control& control) {
    const std::optional<ImageFileInfo>& image = inspection.tensor.imageFile;
    BatchResults batch;
    // Neither a decoded image nor a masked array has the bytes that the user's program read.
    if (!image && !inspection.tensor.hasMask())
        runDetectors(TensorScope::Bytes, inspection, batch, control);
    if (batch.mending) {
        adoptMended(batch, inspection, control);
        return batch;
    }
    if (std::ranges::any_of(batch.findings, [](const Finding& one) { return one.kind().hides == Hides::AllValues; })) {
        fitRecipeOnceRepaired(inspection, batch, control);
        adoptRecipe(batch, inspection);
        return batch;
    }
    if (auto labels = labelsOf(inspection, control.silent())) {
        inspection.meaning.readAsLabels(std::move(*labels));
        batch.recipe = recipeOfLabels(inspection);
    } else {
        const std::vector<Finding> earlier = std::move(batch.findings);
        batch = examineItems(inspection, control);
        batch.findings.insert(batch.findings.begin(), earlier.begin(), earlier.end());
    }
    adoptRecipe(batch, inspection);
    runDetectors(TensorScope::Values, inspection, batch, control);
    return batch;
}

/// Whether the colours of the restored images can say anything about their order.
bool showsItsColours(const Inspection& inspection, const BatchResults& batch) {
    const bool garbled = std::ranges::any_of(batch.findings, [](const Finding& finding) {
        return finding.isFault() && !finding.undone && finding.kind().harm != Harm::Elements;
    });
    return inspection.meaning.hasColours && !inspection.tensor.imageFile && !inspection.mended &&
           !batch.structureless && !garbled && isImageSized(inspection.view);
}

OrderEstimate orderByColours(const ImageView& view, Index most, const Restorations& restorations,
                             const Control& control) {
    std::vector<Thumbnail> thumbnails(std::min(view.items(), most));
    parallelFor(std::ssize(thumbnails), control.silent(), [&](Index number) {
        const Index item = spread(number, std::ssize(thumbnails), view.items());
        const Restoration& restoration = restorations.of(item);
        const ImageView image = restoration.repaired(view.item(item));
        // Hue, false colours and normals are no colours to judge by, and their thumbnail stays empty.
        if (isImageSized(image) && edgeAgreementOf(image) < kColourAgreement / 2)
            return;
        Thumbnail::LevelOf levelOf;
        if (restoration.values)
            levelOf = [&](Index c, double value) { return restoration.level(c, value); };
        thumbnails[number] = Thumbnail::of(cropped(image, contentOf(image)), levelOf);
    });
    std::erase_if(thumbnails, [](const Thumbnail& thumbnail) { return thumbnail.pixels.empty(); });
    return estimateOrder(thumbnails);
}

void weighColours(Inspection& inspection, const BatchResults& batch, const Control& control) {
    // These are often enough to confirm an order. To contradict it takes all the evidence there is.
    constexpr Index kFirstImages = 6;
    const std::optional<CheckScope>& checkScope = inspection.goal.checkScope;
    if ((checkScope && checkScope->order == ChannelOrder::Unknown) || !showsItsColours(inspection, batch))
        return;
    if (checkScope && inspection.view.items() > 2 * kFirstImages) {
        const OrderEstimate first = orderByColours(inspection.view, kFirstImages, batch.restorations, control);
        if (first.firmlyContradicts(checkScope->order == ChannelOrder::Rgb ? ChannelOrder::Bgr : ChannelOrder::Rgb))
            return inspection.meaning.weighColours(first);
    }
    inspection.meaning.weighColours(orderByColours(inspection.view, kMostOrderImages, batch.restorations, control));
}

/// The places along the first axis that hold just these items; nothing if other items share them.
std::optional<std::vector<Index>> placesHolding(const std::vector<Index>& items, const Inspection& inspection) {
    if (!inspection.axes().countsItems(0))
        return std::nullopt;
    const Index itemsEach = inspection.view.items() / inspection.tensor.shape[0];
    std::vector<Index> places;
    for (const Index item : items)
        if (places.empty() || places.back() != item / itemsEach)
            places.push_back(item / itemsEach);
    return std::ssize(places) * itemsEach == std::ssize(items) ? std::optional(places) : std::nullopt;
}

/// A fix for some items must leave the others alone, which it can if it keeps the shape. That for a list's member is
/// about its own entry anyway.
void limitFixesToTheirItems(Inspection& inspection) {
    for (Finding& finding : inspection.findings) {
        const bool some = inspection.members.empty() && finding.concernsSomeOf(inspection.view.items());
        if (!some || !finding.undone)
            continue;
        if (finding.kind().harm == Harm::Rows) {
            // A wrong stride that shows in more items than this is the whole batch's.
            constexpr Index kItemsForEachOddOne = 8;
            if (kItemsForEachOddOne * std::ssize(finding.items) <= inspection.view.items())
                finding.fix =
                    Action::advice(finding.fix.text, "Only some items need it, so change it where they are read.");
            continue;
        }
        if (const std::optional<std::vector<Index>> places = placesHolding(finding.items, inspection))
            finding.fix.pipeline.limitTo(*places);
        else
            finding.fix =
                Action::advice(finding.fix.text, "Only some frames need it, so change it where they are made.");
    }
}

void excuseMinorities(Inspection& inspection) {
    // A clip may stand still or fade to black, and an image with few tiles is padded with empty ones.
    const bool mayRepeat = inspection.meaning.is(Kind::Video) || inspection.view.leading.size() > 1;
    for (Finding& finding : inspection.findings) {
        const bool repeats =
            mayRepeat && (finding.id == FindingId::BlankItem || finding.id == FindingId::DuplicateItems);
        const Index items = std::ssize(finding.items);
        if (repeats ? items < inspection.view.items()
                    : finding.kind().notice == Notice::IfMostItems && items > 0 && 2 * items <= inspection.view.items())
            finding.routine = true;
    }
}

} // namespace

Inspection collectEvidence(const InterpretedTensor& tensor, const Goal& goal, const Control& control) {
    // The share of the time that the scan takes on a large batch.
    constexpr double kScanShare = 0.85;
    Inspection inspection{tensor, {}, goal, tensor.images()};
    inspection.statistics = scan(inspection.view, control.stage(0, kScanShare));
    const auto holders = tensor.holders();
    if (const auto masked = std::ranges::find_if(holders, &Tensor::hasMask); masked != holders.end())
        leaveOutMasked(inspection.statistics, inspection.view, *masked, control);
    inspection.meaning.values = ValueDomain::of(tensor.tensor, inspection.statistics.all);

    BatchResults batch;
    if (tensor.tensor.size() > 0) {
        if (const Index kept = inspection.statistics.itemsKept(); kept < inspection.view.items())
            inspection.tensor.notes.push_back(
                fmt::format("The figures cover every item, and the diagnosis the first {}.", kept));
        batch = examineValues(inspection, control.stage(kScanShare, 1));
        settleKind(inspection);
        summarizeValues(inspection, control);
        weighColours(inspection, batch, control);
    }
    runDetectors(TensorScope::Reading, inspection, batch, control);

    inspection.bounds = std::move(batch.bounds);
    inspection.restorations = std::move(batch.restorations);
    inspection.findings = std::move(batch.findings);
    excuseMinorities(inspection);
    recordCoverage(inspection);
    limitFixesToTheirItems(inspection);
    inspection.source = likelySource(inspection);
    inspection.target = likelyTarget(inspection);
    return inspection;
}

void resolve(Inspection& inspection) {
    resolve(inspection, {.usualAction = [&] { return usualAction(inspection); },
                         .wantsUsualAction = inspection.goal.target.has_value()});
}

Inspection inspect(const InterpretedTensor& tensor, const Goal& goal, const Control& control) {
    Inspection inspection = collectEvidence(tensor, goal, control);
    resolve(inspection);
    return inspection;
}

Inspection glanceAt(const InterpretedTensor& tensor) {
    // Scanned in a fraction of a millisecond.
    constexpr double kMostElements = 1 << 19;
    const Axes& axes = tensor.axes();
    const ImageView view = tensor.images();
    const auto step = std::max<Index>(
        static_cast<Index>(std::ceil(std::sqrt(static_cast<double>(view.itemSize()) / kMostElements))), 1);
    InterpretedTensor part = tensor;
    part.members.clear();
    for (int axis = 0; axis < axes.rank(); ++axis) {
        Index& size = part.tensor.shape[axis];
        if (axes.countsItems(axis)) {
            size = std::min<Index>(size, 1);
        } else if (axis != axes.channel()) {
            size = ceilDiv(size, step);
            part.tensor.strides[axis] *= step;
        }
    }
    Inspection glance = inspect(part);
    Restoration restoration = glance.restorations.of(0);
    if (step > 1) // Thinning changes which elements are neighbours.
        restoration.repair.reset();
    glance.restorations = Restorations(restoration);
    glance.tensor = tensor.tensor;
    glance.members = tensor.members;
    glance.view = view;
    if (glance.meaning.values.measured) // The first slice of a scan is air.
        glance.meaning.values.measured = MeasuredRange::ofSample(view);
    return glance;
}

} // namespace ti
