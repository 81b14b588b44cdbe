#include "core/trace/outputs/drawn_boxes.hpp"

#include "core/trace/targets/motion_fit.hpp"
#include "core/trace/trace.hpp"

namespace ti {
namespace {

Sides sidesOfImage(const Step& step) {
    return {static_cast<double>(step.inspection->view.width()), static_cast<double>(step.inspection->view.height())};
}

/// The usual ways are tried first, since they are known exactly: a stretch, and a letterbox at the corner or centred.
std::optional<Motion> motionToInput(const Step& source, const Step& fed) {
    const GreyImage from = GreyImage::of(source.inspection->view);
    const GreyImage to = GreyImage::of(fed.inspection->view);
    const double scale = std::min(to.sides.width / from.sides.width, to.sides.height / from.sides.height);
    const Motion fitting = Motion::scaling(scale, scale);
    const Motion centring = Motion::shift((to.sides.width - scale * from.sides.width) / 2,
                                          (to.sides.height - scale * from.sides.height) / 2);
    const auto agreement = [&](const Motion& motion) { return agreementOf(from, to, motion).value_or(0); };
    const Motion best =
        std::ranges::max({Motion::resizing(from.sides, to.sides), fitting, fitting.then(centring)}, {}, agreement);
    if (agreement(best) >= kClearAgreement)
        return best;
    const std::optional<Motion> fitted = fitMotion(from, to);
    const bool isUpright = fitted && fitted->keepsAxes() && fitted->xx > 0 && fitted->yy > 0;
    return isUpright ? fitted : std::nullopt;
}

struct WayBack {
    Motion motion;
    std::string_view words;
};

Motion inverseOf(const Motion& upright) {
    return Motion::shift(-upright.x0, -upright.y0).then(Motion::scaling(1 / upright.xx, 1 / upright.yy));
}

/// The mistakes that people make in mapping a box from the input back to the image.
std::vector<WayBack> wrongWaysBack(const Motion& toInput, Sides image, Sides input) {
    const Motion resize = Motion::scaling(toInput.xx, toInput.yy);
    const Motion undoResize = inverseOf(resize);
    const Motion pad = Motion::shift(toInput.x0, toInput.y0);
    const Motion undoPad = inverseOf(pad);
    return {{{}, "in the pixels of the model's input"},
            {Motion::scaling(1 / input.width, 1 / input.height), "with coordinates from 0 to 1"},
            {undoPad, "without undoing the resize"},
            {undoResize, "without undoing the padding or the crop"},
            {undoResize.then(undoPad), "with the padding taken off after the resize is undone, and not before"},
            {pad.then(undoResize), "with the padding added, and not taken off"},
            {resize, "with the resize applied again, and not undone"},
            {undoPad.then(resize), "with the resize applied again, and not undone"},
            {Motion::resizing(input, image), "as if the image had been stretched to the input's size"},
            {Motion::resizing(input, {image.height, image.width}), "with the image's width and height exchanged"}};
}

/// Whether a rectangle is one of the detections after this motion. Code may clip it to the image.
bool isAmong(const Corners& drawn, std::span<const Detection> detections, const Motion& motion, Sides image) {
    // Code rounds to whole pixels at several points, and its padding may differ by one pixel of the input.
    const double tolerance = 2 + std::max(1.0, 1.5 * motion.xx);
    const auto areClose = [&](const Corners& a, const Corners& b) {
        return std::max({std::abs(a.left - b.left), std::abs(a.top - b.top), std::abs(a.right - b.right),
                         std::abs(a.bottom - b.bottom)}) <= tolerance;
    };
    return std::ranges::any_of(detections, [&](const Detection& detection) {
        const Corners moved = motion.around(detection.box);
        return areClose(drawn, moved) || areClose(drawn, clippedTo(image, moved));
    });
}

std::optional<DrawnBoxes> checkDrawing(const Step& step, const Detections& detections, const Step& source,
                                       const Step& fed) {
    const std::optional<Motion> toInput = motionToInput(source, fed);
    if (!toInput)
        return std::nullopt;
    const DrawingFacts& drawing = step.drawing.value();
    const std::vector<WayBack> wrongWays = wrongWaysBack(*toInput, drawing.canvas, sidesOfImage(fed));
    DrawnBoxes result{step.number, *toInput};
    for (const Corners& box : drawing.boxes) {
        const auto isMadeBy = [&](const Motion& motion) {
            return isAmong(box.uncrossed(), detections.candidates, motion, drawing.canvas);
        };
        if (isMadeBy(inverseOf(*toInput))) {
            ++result.inPlace;
        } else if (const auto wrong = std::ranges::find_if(wrongWays, isMadeBy, &WayBack::motion);
                   wrong != wrongWays.end()) {
            ++result.misplaced;
            result.mistake = wrong->words;
        }
    }
    return result;
}

/// A second model, such as a classifier of the crops, may have run since the detector.
const Step* latestDetectorOutput(const Trace& trace, Index before) {
    for (Index number = before - 1; number >= 0; --number)
        if (const Step& step = trace.steps[number]; step.role == StepRole::Output && step.detections && step.from)
            return &step;
    return nullptr;
}

/// The last step on the way to the model whose image has this size.
const Step* imageOfSize(const Trace& trace, const Step& fed, Sides size) {
    const Step* found = nullptr;
    for (const Index number : trace.pathTo(fed.number))
        if (const Step& step = trace.steps[number]; step.showsImage() && sidesOfImage(step) == size)
            found = &step;
    return found;
}

} // namespace

void followDetections(Trace& trace) {
    for (Step& step : trace.steps) {
        if (step.role == StepRole::Output && step.detections && step.from && !trace.steps[*step.from].isGivenSize)
            step.overlay.image = step.from;
        const Step* output = step.drawing ? latestDetectorOutput(trace, step.number) : nullptr;
        if (output == nullptr)
            continue;
        const Step& fed = trace.steps[output->from.value()];
        const Step* source = fed.showsImage() ? imageOfSize(trace, fed, step.drawing.value().canvas) : nullptr;
        if (source == nullptr)
            continue;
        step.overlay.image = source->number;
        step.overlay.boxes = step.drawing.value().boxes;
        if (fed.isGivenSize)
            continue;
        if (const std::optional<DrawnBoxes> drawn = checkDrawing(step, *output->detections, *source, fed))
            trace.drawings.push_back(*drawn);
    }
}

} // namespace ti
