#include "core/diagnose/detectors/geometry/scrambled_frames.hpp"

#include "core/meaning/kinds/frame_order.hpp"
#include "core/ops/arrangements.hpp"
#include "core/ops/axes/reshape.hpp"
#include "core/ops/axes/transpose.hpp"

namespace ti {
namespace {

/// Gives the last four axes the sizes that the memory really has, and then brings them into the declared order.
Pipeline unscramblingFrames(const Form& form, const Axes& really) {
    const int first = form.rank() - 4;
    Shape shape(form.shape.begin(), form.shape.end());
    Shape order = countingUp(form.rank());
    for (int axis = first; axis < form.rank(); ++axis) {
        const int place = first + really.find(form.axes.countsItems(axis) ? AxisRole::Time : form.axes.roles()[axis]);
        shape[place] = form.shape[axis];
        order[axis] = place;
    }
    return {op::Reshape{shape}, op::Transpose{order}};
}

/// The normalization that was applied after the reshape, and so gave the values the constants of the wrong channels.
Scaling scalingAfterReshape(const Inspection& inspection) {
    constexpr Index kSampledPixels = 1024;
    const auto sampleOf = [&](Index item) {
        return ValueSample::of(inspection.view.item(item), inspection.statistics.item(item), kSampledPixels);
    };
    const std::optional<RecipeFit> fit = fitGrid(sampleOf(0), allHypotheses());
    // The first frame's planes may be red, green and blue by chance, but then the second frame's are not.
    return fit && fit->exact && sitsOnGrid(sampleOf(1), fit->stored()) ? fit->stored() : Scaling{};
}

} // namespace

void detectScrambledFrames(TensorCase& whole) {
    const Inspection& inspection = whole.inspection;
    const std::optional<FrameScramble> scramble = findFrameScramble(inspection.tensor, inspection.axes());
    if (!scramble || !whole.batch.findings.empty())
        return;
    const bool ofVideo = inspection.meaning.is(Kind::Video);
    whole.batch.tensorRepair = underRecipe(inspection.axes(), scalingAfterReshape(inspection),
                                           unscramblingFrames(inspection.form(), scramble->really));
    whole.report(
        {.id = FindingId::ScrambledAxes,
         .basis = FindingBasis::Verified,
         .title = ofVideo ? "the frames are scrambled across time and channels"
                          : "the images are scrambled across items and channels",
         .evidence = {"{really} data was declared {declared}, as by a reshape where a transpose was needed. Only as it "
                      "really is do the channels of an image show the same thing.",
                      {Fact::word("really", scramble->really.letters()),
                       Fact::word("declared", inspection.axes().letters().substr(inspection.tensor.rank() - 4))}},
         .fix = {"Replace the reshape (or view) that moves the channel axis with a transpose (or permute).",
                 *whole.batch.tensorRepair},
         .undone = true,
         .items = countingUp(inspection.statistics.itemsKept())});
}

} // namespace ti
