#include "core/diagnose/detector.hpp"

namespace ti {
namespace {

void detectColourLabels(SampleCase& whole) {
    for (const MaskSet& masks : whole.annotations.masks) {
        const bool repeated = masks.type() == MaskSet::Type::RepeatedIds;
        if (!repeated && masks.type() != MaskSet::Type::Colours)
            continue;
        whole.report(
            {.id = FindingId::ColourLabels,
             .title = masks.named ? "a colour image stands where class ids belong"
                                  : "a colour image seems to stand where class ids belong",
             .evidence = {repeated
                              ? "its {channels} channels repeat the same ids, where a loss takes one for each pixel."
                              : "it has {channels} channels of flat colours, where a loss takes one id for each pixel.",
                          {Fact::count("channels", masks.planesOf(0).channels())}},
             .fix = Action::advice(
                 repeated ? "Read the mask without converting it to RGB, or keep one of its channels."
                          : "Read the mask without converting it to RGB, or map each of its colours to an id.",
                 "Upstream: np.asarray(Image.open(path)), with no convert(\"RGB\") and no cv2.imread"),
             .tensor = masks.keyOf(0)});
    }
}

} // namespace

const Detectors detectors::kColourLabels{.sample = detectColourLabels};

} // namespace ti
