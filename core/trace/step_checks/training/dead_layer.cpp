#include "core/trace/step_checks/step_check.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

using LayerPosition = std::vector<LayerFacts>::const_iterator;

/// "in head.0 (Dropout)", or the code before that layer if its input is already wrong.
std::string placeOf(const std::vector<LayerFacts>& layers, LayerPosition layer, bool isInLayer) {
    const auto titleOf = [](const LayerFacts& one) {
        return one.name.empty() ? one.type : fmt::format("{} ({})", one.name, one.type);
    };
    if (isInLayer)
        return "in " + titleOf(*layer);
    if (layer == layers.begin())
        return layers.empty() ? "in the model's own code" : "before " + titleOf(*layer);
    const std::string earlier = titleOf(*std::prev(layer));
    return layer == layers.end() ? "after " + earlier : fmt::format("between {} and {}", earlier, titleOf(*layer));
}

Finding firstNonFiniteLayer(const Step& output) {
    const std::vector<LayerFacts>& layers = output.output.value().layers;
    const auto layer =
        std::ranges::find_if(layers, [](const LayerFacts& one) { return !one.input.isFinite || !one.output.isFinite; });
    const bool isInLayer = layer != layers.end() && layer->input.isFinite;
    return {
        .id = FindingId::DeadLayer,
        .basis = FindingBasis::Fact,
        .title = "the model returns NaN or Inf",
        .evidence = {"its input is finite. The first such value arises {place}.",
                     {Fact::word("place", placeOf(layers, layer, isInLayer))}},
        .fix = {isInLayer
                    ? "Check that layer's weights and statistics for NaN, and its values for an overflow of float16."
                    : "Look there for a root, power or logarithm of a value that is not positive, or a division by 0. "
                      "Clamp its input."},
        .step = output.number};
}

bool hasEqualItems(const Tensor& batch) {
    return batch.rank() > 0 && batch.shape[0] > 1 &&
           std::ranges::all_of(countingUp(batch.shape[0]), [&, first = batch.row(0).values()](Index item) {
               return batch.row(item).values() == first;
           });
}

std::optional<Finding> findConstantOutput(const Trace& trace, const Step& output) {
    const std::vector<LayerFacts>& layers = output.output.value().layers;
    const auto lastVarying =
        std::find_if(layers.rbegin(), layers.rend(), [](const LayerFacts& one) { return one.output.varies != false; });
    const auto layer = lastVarying.base();
    const auto recovers = [&](const Step& other) {
        return other.role == StepRole::Output && other.site.isAt(output.site) && other.values && !other.shape.empty() &&
               other.shape[0] > 1 && !hasEqualItems(*other.values);
    };
    // The signal of an untrained network fades away without its BatchNorm statistics.
    const auto isUsed = [&](const TracedModel& model) {
        return model.name == output.name && (model.isBeingTrained || model.isPretrained);
    };
    // One layer that starts at zero gets a gradient, but of two in a row neither does.
    const bool mayStillLearn = layer != layers.end() && layer->startsAtZero &&
                               std::count_if(layer, layers.end(), std::mem_fn(&LayerFacts::startsAtZero)) == 1;
    if (layers.empty() || layers.front().input.varies != true || mayStillLearn ||
        std::ranges::any_of(trace.steps, recovers) || std::ranges::none_of(trace.recording.models, isUsed))
        return std::nullopt;
    const bool isInLayer = layer != layers.end() && layer->input.varies == true;
    const bool isDropout = isInLayer && layer->type.starts_with("Dropout");
    return Finding{.id = FindingId::DeadLayer,
                   .basis = FindingBasis::Fact,
                   .title = "the model gives every image the same output",
                   .evidence = {"the activations of different images become identical {place}.",
                                {Fact::word("place", placeOf(layers, layer, isInLayer))}},
                   .fix = {isDropout
                               ? "Dropout takes the share to drop, not the share to keep. Give it a value such as 0.2."
                               : "Check the weights and the bias there, and whether all the values before an "
                                 "activation are negative."},
                   .step = output.number};
}

/// Later calls of the model would only show the same again.
std::vector<Finding> findDeadLayer(const Trace& trace) {
    for (const Step& step : trace.steps) {
        const Step* fed = step.output && step.from ? &trace.steps[*step.from] : nullptr;
        if (fed == nullptr || !fed->showsImage() || fed->inspection->statistics.all.nonFinite() > 0)
            continue;
        if (const auto finding =
                step.output->output.isFinite ? findConstantOutput(trace, step) : firstNonFiniteLayer(step))
            return {*finding};
    }
    return {};
}

} // namespace

const StepChecks stepChecks::kDeadLayer{.run = findDeadLayer};

} // namespace ti
