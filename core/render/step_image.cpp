#include "core/render/step_image.hpp"

#include "core/render/prediction_image.hpp"

namespace ti {

namespace {

/// A yellow that few photos have.
constexpr Colour kTargetColour = colourOf(255, 221, 0);

Rendition imageOf(const Trace& trace, const Step& step) {
    const bool isOrderAtFault = std::ranges::any_of(trace.findings, [&](const Finding& finding) {
        return finding.isRaised() && finding.kind().topic == Topic::Order &&
               trace.leadsTo(finding.step.value(), step.number);
    });
    const bool showsAsBgr = step.provenance.order == ChannelOrder::Bgr && !isOrderAtFault;
    Rendition image = renditionOf(*step.judged, 0, {.mode = PreviewMode::AsModelSees, .order = ChannelOrder::Rgb});
    if (image.kind == Rendition::Kind::Colours && image.channels.size() == 3)
        image.channels = showsAsBgr ? std::vector<Index>{2, 1, 0} : std::vector<Index>{0, 1, 2};
    return image;
}

} // namespace

std::optional<Layers> layersOf(const Trace& trace, const Step& step) {
    if (step.prediction && !step.overlay.image)
        return step.prediction->view.pixels() > 0 ? std::optional(Layers{renditionOf(*step.prediction, 0, {})})
                                                  : std::nullopt;
    const StepOverlay& overlay = step.overlay;
    const Step& shown = trace.steps[overlay.image.value_or(step.number)];
    if (!shown.judged)
        return std::nullopt;
    Layers layers{imageOf(trace, shown)};
    if (step.detections && step.detections->input)
        addDetections(layers, *step.detections, 0, *step.detections->input, nullptr, kUsualScore);
    if (overlay.mask)
        layers.overlay = Rendition{
            withChannels(trace.steps[*overlay.mask].inspection->view.item(0), 0, 1), Rendition::Kind::Labels, {0}};
    for (const Corners& box : overlay.boxes)
        addBox(layers, box, kTargetColour);
    for (const Corners& point : overlay.keypoints)
        layers.figures.push_back({Figure::Type::Point, point, kTargetColour});
    return layers;
}

} // namespace ti
