#include "core/diagnose/inspect.hpp"

#include "core/diagnose/advice/source_and_target.hpp"
#include "core/diagnose/advice/usual_action.hpp"
#include "core/diagnose/detector.hpp"
#include "core/diagnose/engine/batch_examiner.hpp"
#include "core/diagnose/engine/coverage_of_tensor.hpp"
#include "core/diagnose/engine/fixes.hpp"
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
        // Skips the search for a finding that `resolve` would drop as a symptom.
        if (!anyExplains(SymptomScope::Tensor, batch.findings, {.id = id}))
            detector->run(whole);
    }
}

/// For values that are garbled as stored. If a repair recovers them, the first item's recipe is used for all items.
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

/// Class ids are not 8-bit levels, so the only recipe that they can have is plain pixels in 0..255.
std::optional<RecipeFit> recipeOfLabels(const Inspection& inspection) {
    // A sample always includes the min and max, so a small one is enough.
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

/// The items are garbled as stored, so the recipe and the channel order are taken from the repaired tensor.
void adoptRepaired(BatchResults& batch, Inspection& inspection, const Control& control) {
    InterpretedTensor repaired = inspection;
    repaired.tensor = batch.tensorRepair.value().apply(inspection.tensor);
    inspection.repaired = std::make_shared<const Inspection>(inspect(repaired, inspection.goal, control));
    batch.recipe = inspection.repaired->recipe();
    if (batch.recipe)
        batch.restorations = Restorations({.values = batch.recipe->hypothesis});
    adoptRecipe(batch, inspection);
    inspection.meaning.order = inspection.repaired->meaning.order;
}

std::optional<LabelMap> labelsOf(const Inspection& inspection, const Control& control) {
    const Interpretation& meaning = inspection.meaning;
    const std::optional<ImageFileInfo>& image = inspection.tensor.imageFile;
    if (meaning.is(Kind::Labels))
        return countLabels(inspection.view, inspection.statistics, control);
    const bool mayBeLabels = meaning.kind.basis != Basis::Chosen &&
                             meaning.isAmong({Kind::Photo, Kind::Features, Kind::Volume, Kind::Other});
    const bool hasPalette = image && !image->palette.empty();
    return mayBeLabels && !hasPalette ? findLabelMap(inspection.view, inspection.statistics, control) : std::nullopt;
}

/// Kinds that have no recipe get a summary instead: their range, their top classes or their label counts.
void summarizeValues(Inspection& inspection, const Control& control) {
    ValueDomain& values = inspection.meaning.values;
    if (inspection.meaning.isAmong(kMeasurements) && inspection.statistics.all.count > 0)
        values.measured = MeasuredRange::of(inspection.view, inspection.statistics.all);
    else if (inspection.meaning.is(Kind::Scores))
        values.top = topClassesOf(inspection.tensor);
    else if (inspection.meaning.is(Kind::ClassIds))
        values.labels = countLabels(inspection.view, inspection.statistics, control.silent());
}

/// The items were examined as photos. If they are something else, only the proven findings still hold.
void settleKindOfItems(Inspection& inspection, BatchResults& batch, const Control& control) {
    if (!inspection.meaning.kind.tentative)
        return;
    const auto someImages = [&] { return TensorCase{inspection, batch, control}.someImages(); };
    settleKind(inspection, someImages, inspection.statistics.all);
    for (const Registered<Detectors>& registered : kDetectors) {
        const std::optional<ItemDetector>& detector = registered.checks->item;
        if (detector && !detector->appliesTo.contains(inspection.meaning.kind.value))
            std::erase_if(batch.findings,
                          [&](const Finding& one) { return one.id == registered.id && !one.isFault(); });
    }
}

BatchResults examineValues(Inspection& inspection, const Control& control) {
    const std::optional<ImageFileInfo>& image = inspection.tensor.imageFile;
    BatchResults batch;
    // Neither a decoded image nor a masked array has the bytes that the user's program read.
    if (!image && !inspection.tensor.hasMask())
        runDetectors(TensorScope::Bytes, inspection, batch, control);
    if (batch.tensorRepair) {
        adoptRepaired(batch, inspection, control);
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
    settleKindOfItems(inspection, batch, control);
    runDetectors(TensorScope::Values, inspection, batch, control);
    return batch;
}

/// Whether the colours of the restored images can say anything about their order.
bool canEstimateOrder(const Inspection& inspection, const BatchResults& batch) {
    const bool garbled = std::ranges::any_of(batch.findings, [](const Finding& finding) {
        return finding.isFault() && !finding.undone && finding.kind().harm != Harm::Elements;
    });
    return inspection.meaning.hasColours && !inspection.tensor.imageFile && !inspection.repaired &&
           !batch.structureless && !garbled && isImageSized(inspection.view);
}

OrderEstimate orderByColours(const ImageView& view, Index most, const Restorations& restorations,
                             const Control& control) {
    std::vector<Thumbnail> thumbnails(std::min(view.items(), most));
    parallelFor(std::ssize(thumbnails), control.silent(), [&](Index number) {
        const Index item = spread(number, std::ssize(thumbnails), view.items());
        const Restoration& restoration = restorations.of(item);
        const ImageView image = restoration.repaired(view.item(item));
        // HSV, false colours and normal maps say nothing about the channel order, so their thumbnail stays empty.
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

/// The frames of a short clip show one scene, however much it moves, so they are no further evidence.
Index mostOrderImagesOf(const Inspection& inspection) {
    constexpr Index kFramesOfScene = 32;
    const Index frames = inspection.meaning.is(Kind::Video) ? inspection.form().sizeOf(AxisRole::Time) : 1;
    return std::min<Index>(kMostOrderImages,
                           ceilDiv(inspection.view.items(), std::clamp<Index>(frames, 1, kFramesOfScene)));
}

void estimateChannelOrder(Inspection& inspection, const BatchResults& batch, const Control& control) {
    // A few images are often enough to confirm an order, but contradicting it needs the full sample.
    constexpr Index kFirstImages = 6;
    const std::optional<CheckScope>& checkScope = inspection.goal.checkScope;
    if ((checkScope && checkScope->order == ChannelOrder::Unknown) || !canEstimateOrder(inspection, batch))
        return;
    const Index most = mostOrderImagesOf(inspection);
    if (checkScope && most > 2 * kFirstImages) {
        const OrderEstimate first = orderByColours(inspection.view, kFirstImages, batch.restorations, control);
        if (first.firmlyContradicts(checkScope->order == ChannelOrder::Rgb ? ChannelOrder::Bgr : ChannelOrder::Rgb))
            return inspection.meaning.addColourEvidence(first);
    }
    inspection.meaning.addColourEvidence(orderByColours(inspection.view, most, batch.restorations, control));
}

void markRoutineIfFewItems(Inspection& inspection) {
    // A clip may stand still or fade to black, and an image with few tiles is padded with empty ones.
    const bool mayRepeat = inspection.meaning.is(Kind::Video) || inspection.view.leading.size() > 1;
    for (Finding& finding : inspection.findings) {
        const bool isRepetition = finding.id == FindingId::BlankItem || finding.id == FindingId::DuplicateItems;
        const Index items = std::ssize(finding.items);
        if (mayRepeat && isRepetition)
            finding.routine |= items < inspection.view.items();
        else if (finding.kind().notice == Notice::IfMostItems)
            finding.routine |= items > 0 && 2 * items <= inspection.view.items();
    }
}

Inspection diagnose(const InterpretedTensor& tensor, const Goal& goal, const Control& control) {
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
                fmt::format("The statistics cover every item, and the diagnosis covers the first {}.", kept));
        batch = examineValues(inspection, control.stage(kScanShare, 1));
        summarizeValues(inspection, control);
        estimateChannelOrder(inspection, batch, control);
    }
    runDetectors(TensorScope::Reading, inspection, batch, control);

    inspection.bounds = std::move(batch.bounds);
    inspection.restorations = std::move(batch.restorations);
    inspection.findings = std::move(batch.findings);
    markRoutineIfFewItems(inspection);
    recordCoverage(inspection);
    inspection.source = likelySource(inspection);
    inspection.target = likelyTarget(inspection);
    return inspection;
}

} // namespace

Inspection collectEvidence(const InterpretedTensor& tensor, const Goal& goal, const Control& control) {
    Inspection inspection = diagnose(tensor, goal, control);
    if (!goal.checkScope) // A contract shows only the fixes of its own rules.
        withdrawFixesThatFail(inspection,
                              [&](const InterpretedTensor& fixed) { return diagnose(fixed, {}, control.silent()); });
    limitFixesToTheirItems(inspection);
    return inspection;
}

void resolve(Inspection& inspection) {
    resolve(inspection, {.usualAction = [&] { return usualAction(inspection); },
                         .wantsUsualAction = inspection.goal.target && !inspection.isEmpty()});
}

Inspection inspect(const InterpretedTensor& tensor, const Goal& goal, const Control& control) {
    Inspection inspection = collectEvidence(tensor, goal, control);
    resolve(inspection);
    return inspection;
}

Inspection quickInspectionOf(const InterpretedTensor& tensor) {
    // This many elements are scanned in a fraction of a millisecond.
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
    Inspection quick = inspect(part);
    Restoration restoration = quick.restorations.of(0);
    if (step > 1) // Subsampling changes which elements are neighbours.
        restoration.repair.reset();
    quick.restorations = Restorations(restoration);
    quick.tensor = tensor.tensor;
    quick.members = tensor.members;
    quick.view = view;
    if (quick.meaning.values.measured) // The first slice of a CT or MRI scan is usually just air.
        quick.meaning.values.measured = MeasuredRange::ofSample(view);
    return quick;
}

} // namespace ti
