#include "core/diagnose/detector.hpp"
#include "core/meaning/kinds/kind_guess.hpp"
#include "core/meaning/texture.hpp"

namespace ti {
namespace {

void detectUnrelatedChannels(TensorCase& whole) {
    // The edges of a photo's channels correlate by 0.8 and more, and those of different images by about 0.
    constexpr double kUnrelated = 0.3;
    const Inspection& inspection = whole.inspection;

    if (!isPreparedAsPhoto(inspection, inspection.statistics.all) || !inspection.meaning.hasColours ||
        whole.batch.structureless)
        return;
    std::vector<double> agreements;
    // A vivid colour can leave one channel with edges of its own, but not all three.
    for (const ImageView& image : whole.someImages())
        agreements.push_back(
            std::max(edgeAgreementOf(withChannels(image, 0, 2)), edgeAgreementOf(withChannels(image, 1, 2))));
    std::ranges::sort(agreements);
    if (agreements.empty() || agreements[agreements.size() / 2] > kUnrelated)
        return;
    whole.report({.id = FindingId::UnrelatedChannels,
                  .title = "the channels seem to show different images",
                  .evidence = {"their edges agree by {agreement}, where colours agree by 0.8 and more, yet the values "
                               "are standardized as a photo's are.",
                               {Fact::number("agreement", agreements[agreements.size() / 2], 2)}},
                  .fix = Action::advice("Look for a reshape where a transpose was needed, or for another colour space.",
                                        "Save the tensor after each step, and inspect those.")});
}

} // namespace

const Detectors detectors::kUnrelatedChannels{
    .tensor = TensorDetector{TensorScope::Values, kPhotographs, detectUnrelatedChannels}};

} // namespace ti
