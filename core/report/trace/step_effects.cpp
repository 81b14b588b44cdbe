#include "core/report/trace/step_effects.hpp"

#include "core/base/number_text.hpp"
#include "core/base/printable.hpp"
#include "core/base/strings.hpp"
#include "core/compare/chain/geometry.hpp"
#include "core/compare/chain/value_map.hpp"
#include "core/report/comparison_summary.hpp"

#include <fmt/format.h>

namespace ti {
namespace {

std::string uncapitalized(const std::string& text) {
    return lowered(text.substr(0, 1)) + text.substr(1);
}

Effect scalingEffect(const Step& step) {
    // Close enough to tell 255 from 256.
    constexpr double kSameLine = 1e-3;
    // A cast to integers truncates by up to one, which also distorts the fitted gain.
    constexpr double kSameCutLine = 1e-2;
    const double same = isFloat(step.dtype) ? kSameLine : kSameCutLine;
    const int digits = isFloat(step.dtype) ? 4 : 3;
    std::vector<Affine> lines = valueMapOf(step.change->chain, step.inspection->view.channels()).affine;
    const auto all = [&](const auto& holds) { return std::ranges::all_of(lines, holds); };
    const Moments& values = step.inspection->statistics.all;
    const double gain = lines[0].gain;
    const bool hasOneGain = all([&](const Affine& line) { return std::abs(line.gain / gain - 1) < same; });
    if (hasOneGain && all([&](const Affine& line) { return std::abs(line.offset) < same * (values.max - values.min); }))
        return Effect(gain < 1 ? "divided by " + numberText(1 / gain, digits)
                               : "multiplied by " + numberText(gain, digits));
    const Recipe recipe = recipeWith(step.provenance.scaling.value_or(Scaling{}));
    if (hasOneGain && std::abs(gain - 1) < kSameLine)
        return Effect(lines[0].offset < 0 ? "mean subtracted" : "offset added");
    if (recipe.name == "symmetric")
        return Effect("scaled to -1..1");
    if (recipe.subtractsMean() && !recipe.isCustom())
        return {fmt::format("{} with {}", recipe.standardizes() ? "standardized" : "scaled", recipePhrase(recipe)),
                recipe.standardizes() ? "standardized" : "scaled"};
    // A fitted offset below this share of the range is really 0.
    constexpr double kNoOffset = 1e-6;
    for (Affine& line : lines)
        line.offset = std::abs(line.offset) < kNoOffset * (values.max - values.min) ? 0 : line.offset;
    const Scaling own = ValueMap::asRecipe(lines);
    const Index shown = own.isUniform() ? 1 : 3;
    return {fmt::format("minus {}, divided by {}", numbersText(std::span(own.mean).first(shown), 3),
                        numbersText(std::span(own.deviation).first(shown), 3)),
            "scaled"};
}

Effect layoutEffect(const Inspection& a, const Inspection& b) {
    if (a.axes().order() == b.axes().order() && isBatched(a.layout()) != isBatched(b.layout()))
        return Effect(isBatched(b.layout()) ? "batched" : "one item taken");
    if (a.layout() == b.layout() || a.layout() == Layout::None || b.layout() == Layout::None)
        return Effect("axes moved");
    return Effect(fmt::format("{} to {}", nameOf(a.layout()), nameOf(b.layout())));
}

/// A resize to nearly the same size can also be fitted as a slightly smaller resize with a thin crop.
bool onlyResizes(const Step& step) {
    constexpr Index kThinCrop = 2;
    const auto* geometry = step.change->chain.find<Geometry>();
    const auto isNearlyAll = [](const Rect& part, const Rect& whole) {
        return part != whole && whole.width - part.width <= kThinCrop && whole.height - part.height <= kThinCrop;
    };
    return geometry != nullptr && step.has(CauseId::Resize) && step.has(CauseId::Crop) &&
           isNearlyAll(geometry->shared, geometry->frame);
}

Effect effectOf(const Cause& cause, const Step& before, const Step& step) {
    const ImageView& view = step.inspection->view;
    const std::string title = uncapitalized(titleOf(cause));
    switch (cause.id) {
    case CauseId::Scaling: return scalingEffect(step);
    case CauseId::Layout: return layoutEffect(*before.inspection, *step.inspection);
    case CauseId::Crop: return {title, "cropped"};
    case CauseId::Padding: return {fmt::format("padded to {} by {}", view.width(), view.height()), "padded"};
    case CauseId::ChannelOrder:
        if (before.provenance.order == ChannelOrder::Unknown || step.provenance.order == ChannelOrder::Unknown)
            return Effect(title);
        return Effect(fmt::format("{} to {}", titleOf(before.provenance.order), titleOf(step.provenance.order)));
    case CauseId::Resize:
        if (cause.filter && !onlyResizes(step))
            return {fmt::format("{} {} {} filter", title,
                                step.inspection->tensor.backend == Backend::NumPy ? "with" : "as by",
                                titleOf(*cause.filter)),
                    "resized"};
        if (view.bounds() == before.inspection->view.bounds() && !step.has(CauseId::Crop))
            return {"blurred, sharpened or warped a little", "filtered"};
        return {fmt::format("resized to {} by {}", view.width(), view.height()), "resized"};
    default: return Effect(title);
    }
}

/// If much of a step is unexplained, a cause that was fitted to its values is seldom what the step did.
bool isCredible(const Cause& cause, const Step& step) {
    if ((cause.id == CauseId::Crop || cause.id == CauseId::Padding) && onlyResizes(step))
        return false;
    if (step.isExplained())
        return true;
    if (step.isAugmentation)
        return false;
    const CauseSet ofValues{CauseId::Channels, CauseId::Gamma, CauseId::Scaling, CauseId::ColourMatrix,
                            CauseId::Precision};
    return !ofValues.contains(cause.id) || !step.fitsValuesLoosely();
}

/// Names the function that the line calls if possible, which says more than "no known cause".
Effect unexplainedEffect(const Step& step, bool isTheOnlyOne) {
    if (step.overlay.move && isTheOnlyOne)
        return Effect(std::string(step.overlay.move->verb()));
    if (step.isAugmentation)
        return Effect("augmented");
    const std::string call =
        step.role == StepRole::Line && !step.calls.empty() ? printable(step.calls.front().callee) : "";
    if (isTheOnlyOne && !call.empty())
        return {"changed by " + call, call.substr(call.rfind('.') + 1)};
    if (step.change->related && !step.fitsValuesLoosely())
        return Effect("partly changed");
    return {isTheOnlyOne ? "changed in no known way" : "changed further", "changed"};
}

std::string_view libraryOf(const Step& step) {
    return step.isPillow ? "Pillow" : titleOf(dialectOf(step.inspection->tensor.backend));
}

std::vector<Effect> effectsOfChange(const Step& before, const Step& step) {
    std::vector<Effect> effects;
    std::vector<Cause> causes = step.change->causes;
    std::ranges::stable_partition(causes, [](const Cause& cause) { return cause.id != CauseId::Layout; });
    for (const Cause& cause : causes)
        if (isCredible(cause, step))
            effects.push_back(effectOf(cause, before, step));
    if (!step.isExplained())
        effects.push_back(unexplainedEffect(step, effects.empty()));
    // The cast to float32 is not mentioned for a step that scales.
    if (before.dtype != step.dtype && !(step.has(CauseId::Scaling) && step.dtype == DType::Float32))
        effects.emplace_back(fmt::format("to {}", nameOf(step.dtype)));
    // The conversion from Pillow to NumPy is not mentioned for a step that has another effect.
    const bool isImplied = before.isPillow && step.inspection->tensor.backend == Backend::NumPy && !effects.empty();
    if (libraryOf(step) != libraryOf(before) && !isImplied)
        effects.emplace_back(fmt::format("to {}", libraryOf(step)));
    if (effects.empty() && !step.isFed() && !step.writer)
        effects.emplace_back(step.change->verdict == CompareVerdict::Identical ? "converted, with the same values"
                                                                               : "changed by a rounding",
                             "converted");
    return effects;
}

/// For a step that has nothing to be compared with.
Effect originOf(const Step& step) {
    if (!step.inspection)
        return {"its values were not kept", "not kept"};
    if (step.role == StepRole::Reader)
        return {step.provenance.order == ChannelOrder::Unknown
                    ? "read"
                    : fmt::format("read as {}", titleOf(step.provenance.order)),
                step.name};
    if (step.role == StepRole::Arrival)
        return {"arrives from code that was not recorded", "as it arrives"};
    if (step.from)
        return Effect("changed");
    return step.inspection->statistics.all.isConstant() ? Effect("made, blank", "blank") : Effect("made");
}

} // namespace

std::vector<Effect> effectsOf(const Trace& trace, const Step& step) {
    if (!step.isImage())
        return {effectOfOtherStep(trace, step)};
    if (step.role == StepRole::Batch && step.from && step.shape.size() > trace.steps[*step.from].shape.size())
        return {Effect("batched")};
    std::vector<Effect> effects;
    if (step.change)
        effects = effectsOfChange(trace.steps[step.before.value()], step);
    else if (!step.isFed())
        effects.push_back(originOf(step));
    if (step.isFed())
        effects.emplace_back(step.role == StepRole::Model ? "fed to the model" : "fed to the first layer");
    if (step.writer && step.inspection && step.inspection->view.channels() < 3)
        effects.emplace_back("written");
    else if (step.writer)
        effects.emplace_back(fmt::format("written as {}", titleOf(step.writer->order)), "written");
    return effects;
}

} // namespace ti
