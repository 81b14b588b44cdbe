#include "core/base/number_text.hpp"
#include "core/trace/step_checks/step_check.hpp"

namespace ti {
namespace {

/// "y = (y - 80) / 0.5".
std::string mappingBack(std::string_view axis, double scale, double offset) {
    const std::string shifted =
        std::abs(offset) < 1 ? std::string(axis)
                             : fmt::format("({} {} {})", axis, offset > 0 ? '-' : '+', std::llround(std::abs(offset)));
    return fmt::format("{} = {} / {}", axis, shifted, numberText(scale, 3));
}

std::vector<Finding> findMisplacedBoxes(const Trace& trace) {
    std::vector<Finding> findings;
    for (const DrawnBoxes& drawn : trace.drawings) {
        if (drawn.misplaced <= drawn.inPlace)
            continue;
        const Motion& motion = drawn.toInput;
        const bool isPadded = std::max(std::abs(motion.x0), std::abs(motion.y0)) >= 1;
        findings.push_back(
            {.id = FindingId::BoxesNotRestored,
             .basis = FindingBasis::Verified,
             .title = "the boxes are not mapped back to the image",
             .evidence = {"the rectangles are the model's detections, drawn {mistake}.",
                          {Fact::word("mistake", drawn.mistake)}},
             .fix = {fmt::format(
                 "Undo {}. For this image, and boxes in the pixels of the model's input, that is {} and {}.",
                 isPadded ? "the padding first, and then the resize" : "the resize",
                 mappingBack("x", motion.xx, motion.x0), mappingBack("y", motion.yy, motion.y0))},
             .step = drawn.step});
    }
    return firstAtEachLine(trace, findings);
}

} // namespace

const StepChecks stepChecks::kBoxesNotRestored{.run = findMisplacedBoxes};

} // namespace ti
