#include "core/trace/step_checks/step_check.hpp"

namespace ti {
namespace {

std::vector<Finding> findExifOrientation(const Trace& trace) {
    const auto turns = [&](Index step) {
        return trace.steps[step].callsAny({"exif_transpose"}) ||
               (trace.steps[step].has(CauseId::Orientation) && !trace.steps[step].isAugmentation);
    };
    const auto staysUnturned = [&](Index end) { return std::ranges::none_of(trace.pathTo(end), turns); };
    // The photo may be one of many in a batch, whose step comes from another.
    if (std::ranges::none_of(trace.steps, isModelInput))
        return {};
    std::vector<Finding> findings;
    for (const Step& step : trace.steps) {
        const Orientation needed = Orientation::ofExif(step.file.exifOrientation);
        if (!needed.isIdentity() && std::ranges::all_of(trace.endsFrom(step.number), staysUnturned) &&
            trace.endsFrom(step.number).front() != step.number)
            findings.push_back({.id = FindingId::ExifOrientation,
                                .title = "the photo's EXIF rotation is ignored",
                                .evidence = {"its orientation tag is {tag}. Viewers, labelling tools and cv2.imread "
                                             "apply that, and Pillow does not.",
                                             {Fact::count("tag", step.file.exifOrientation)}},
                                .fix = {"Call ImageOps.exif_transpose on the image as soon as it is opened."},
                                .step = step.number});
    }
    return firstAtEachLine(trace, findings);
}

} // namespace

const StepChecks stepChecks::kExifOrientation{.run = findExifOrientation};

} // namespace ti
