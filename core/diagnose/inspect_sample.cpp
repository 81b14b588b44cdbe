#include "core/diagnose/inspect_sample.hpp"

#include "core/diagnose/detector.hpp"
#include "core/diagnose/inspect.hpp"
#include "core/diagnose/other_entries.hpp"
#include "core/ops/storage/comment.hpp"
#include "core/ops/values/clip.hpp"
#include "core/ops/values/multiply.hpp"
#include "core/ops/values/zero_non_finite.hpp"

namespace ti {
namespace {

/// A fix that was made for the images also works on their patches only if it treats all values alike.
void adaptFixesToPatches(Inspection& inspection) {
    const auto treatsAllAlike = [](const Op& op) {
        return op.as<op::Multiply>() != nullptr || op.as<op::Clip>() != nullptr ||
               op.as<op::ZeroNonFinite>() != nullptr || op.as<op::Comment>() != nullptr;
    };
    for (Finding& finding : inspection.findings)
        if (finding.fix.pipeline.changesAnything() && !std::ranges::all_of(finding.fix.pipeline.ops(), treatsAllAlike))
            finding.fix = Action::advice(finding.fix.text, "This has to change before the image is cut into rows.");
}

void attachStored(Inspection& inspection, const InterpretedTensor& plain, const Control& control) {
    InterpretedTensor rows = plain;
    if (inspection.meaning.is(Kind::Patches)) // The image detectors do not apply to rows of patches.
        rows.meaning.readAs({Kind::Other}, plain.axes(), plain.tensor, plain.choices);
    else
        inspection.tensor.notes = plain.tensor.notes;
    inspection.stored = std::make_shared<const Inspection>(inspect(rows, inspection.goal, control));
}

} // namespace

Inspection collectSampleEvidence(const Sample& sample, const InterpretedTensor& plain, Reach reach, const Goal& goal,
                                 const Control& control) {
    const SampleImages shown = imagesOf(sample, plain, reach, control.silent());
    const bool rearranged =
        shown.areAssembled() || shown.entries.size() > 1 || !shown.images.axes().hasImagesOf(plain.axes());
    const bool judgesOthers =
        reach == Reach::Sample && sample.entries().size() > shown.entries.size() && !sample.source().holdsImages();
    // The progress after each stage, if there is more to inspect than the images.
    const double imagesDone = rearranged || judgesOthers ? 0.5 : 1;
    const double storedDone = judgesOthers ? 0.6 : 1;

    Inspection inspection = collectEvidence(shown.images, goal, control.stage(0, imagesDone));
    for (const Entry* entry : shown.entries)
        inspection.keys.push_back(entry->name);
    if (reach == Reach::Stored)
        return inspection;
    if (rearranged)
        attachStored(inspection, plain, control.stage(imagesDone, storedDone));
    if (shown.areAssembled())
        adaptFixesToPatches(inspection);

    inspection.annotations =
        std::make_shared<const Annotations>(Annotations::of(sample, {inspection, shown.entries}, control.silent()));
    SampleCase whole{inspection, *inspection.annotations};
    if (reach == Reach::Sample || inspection.meaning.is(Kind::Boxes))
        for (const auto& [id, checks] : kDetectors)
            if (checks->sample != nullptr)
                checks->sample(whole);
    if (judgesOthers)
        judgeOtherEntries(sample, shown.entries, whole, control.stage(storedDone, 1));
    else if (!inspection.annotations->related.empty())
        inspection.coverage.skip(Check::OtherEntries, "only this entry was asked for");

    return inspection;
}

} // namespace ti
