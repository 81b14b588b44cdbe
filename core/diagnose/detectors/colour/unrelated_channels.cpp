#include "core/diagnose/detector.hpp"
#include "core/meaning/texture.hpp"

namespace ti {
namespace {

/// Flow, normals and other colour spaces have such channels by design, but do not get the constants of RGB photos.
void detectUnrelatedChannels(TensorCase& whole) {
    // The channels of photos agree by 0.8 and more, and different pictures by about 0.
    constexpr double kUnrelated = 0.3;
    const Inspection& inspection = whole.inspection;
    const auto& fit = inspection.recipe();
    if (!fit || fit->recipe().order == ChannelOrder::Unknown || !inspection.meaning.hasColours ||
        whole.survey.structureless || whole.isAlreadyHarmed())
        return;
    std::vector<double> agreements;
    for (const ImageView& picture : whole.somePictures())
        agreements.push_back(edgeAgreementOf(picture));
    std::ranges::sort(agreements);
    if (agreements.empty() || agreements[agreements.size() / 2] > kUnrelated)
        return;
    whole.report(
        {.id = FindingId::UnrelatedChannels,
         .title = "the channels do not show the same picture",
         .evidence = {"their edges agree by {agreement}, where colours agree by 0.8 and more, yet the values "
                      "follow {recipe}, a recipe for photos.",
                      {Fact::number("agreement", agreements[agreements.size() / 2], 2),
                       Fact::word("recipe", fit->recipe().name)}},
         .fix = Action::advice("Look before the resize for a reshape between HWC and CHW, or another colour space.",
                               "Save the picture just before the resize, and inspect that.")});
}

} // namespace

const Detectors detectors::kUnrelatedChannels{
    .tensor = TensorDetector{TensorScope::Values, {Kind::Photo}, detectUnrelatedChannels}};

} // namespace ti
