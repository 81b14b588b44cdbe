#include "core/trace/provenance.hpp"

#include "core/compare/chain/value_map.hpp"
#include "core/diagnose/inspect.hpp"
#include "core/model/fit/model_check.hpp"
#include "core/ops/values/cast.hpp"
#include "core/ops/values/denormalize.hpp"
#include "core/ops/values/normalize.hpp"
#include "core/ops/values/round_levels.hpp"
#include "core/trace/augmentations.hpp"
#include "core/trace/kept_colours.hpp"

namespace ti {
namespace {

/// In levels. A fitted scaling is accurate to a fraction of a level, and distinct listed scalings differ by more.
constexpr double kSameScaling = 0.25;

/// The gain and offset from each channel of the step before. Nothing if the step does not map values linearly.
std::optional<ValueMap> linearMapOf(const Step& step) {
    if (!step.change || !step.change->related || !step.change->after)
        return std::nullopt;
    const std::optional<Rewrite>& rewrite = step.change->rewrite;
    const bool onlyMoves = !rewrite || rewrite->cause == CauseId::Layout || rewrite->cause == CauseId::Scrambled;
    if (!onlyMoves || step.fitsValuesLoosely() || step.has(CauseId::ColourMatrix) || step.has(CauseId::Gamma))
        return std::nullopt;
    return valueMapOf(step.change->chain, step.inspection->view.channels());
}

/// A channel swap is invisible in a grey image, so its channel order cannot be tracked.
bool hasColourToTrack(const Inspection& image) {
    if (!image.meaning.hasColours)
        return false;
    const Moments& first = image.statistics.channels[0];
    const Moments& third = image.statistics.channels[2];
    return first.mean != third.mean || first.squaredDeviations != third.squaredDeviations;
}

bool leavesColoursInPlace(const Step& step) {
    // A conversion to Lab can give values that all occur as colours in a varied image, so it is excluded by name.
    const bool convertsColours = step.callsAny({"cvtColor", "convert"});
    return !convertsColours && step.change && step.change->a->meaning.hasColours &&
           step.inspection->meaning.hasColours && keepsItsColours(*step.change->a, *step.inspection);
}

/// Whether a nonlinear step has left the values in their units, as a warp or a mixup does.
bool keepsUnits(const Step& step, const Scaling& scaling) {
    // A mixup of equal parts leaves 0.7 of the spread, and no two usual scalings are within a factor of 1.9.
    constexpr double kLeastSpread = 0.6;
    constexpr double kMostSpread = 1.6;
    if (!step.change || step.isExplained() || step.change->a->tensor.dtype() != step.dtype ||
        step.change->a->view.channels() != step.inspection->view.channels())
        return false;
    const Moments& is = step.inspection->statistics.all;
    const double spread = is.deviation() / step.change->a->statistics.all.deviation();
    const auto isLevel = [&](double value) {
        return std::ranges::any_of(countingUp(3), [&](Index c) {
            return scaling.level(c, value) >= -kOvershoot && scaling.level(c, value) <= kWhite + kOvershoot;
        });
    };
    return spread > kLeastSpread && spread < kMostSpread && isLevel(is.min) && isLevel(is.max);
}

/// Mixup and CutMix blend in images that were not kept, so their colours cannot be compared pixel by pixel.
bool blendsAugmentedBatch(const Provenance& known, const Step& step) {
    return known.isAugmented && known.scaling && keepsUnits(step, *known.scaling) &&
           step.inspection->view.items() > 1 && step.change->a->tensor.shape == step.inspection->tensor.shape;
}

void trackOrder(Provenance& known, const Step& step, Index number) {
    if (known.order == ChannelOrder::Unknown)
        return;
    if (step.isAugmentation) {
        known.order = shufflesChannels(step) ? ChannelOrder::Unknown : known.order;
        return;
    }
    const std::optional<ValueMap> lines = linearMapOf(step);
    const auto takes = [&](const std::array<Index, 3>& channels) {
        return lines && lines->channels.size() >= 3 &&
               std::ranges::equal(std::span(lines->channels).first(3), channels);
    };
    if (takes({2, 1, 0})) {
        known.order = known.order == ChannelOrder::Rgb ? ChannelOrder::Bgr : ChannelOrder::Rgb;
        known.swaps.push_back(number);
        return;
    }
    const bool keepsOrder = takes({0, 1, 2});
    const bool keepsColours = !lines && (leavesColoursInPlace(step) || blendsAugmentedBatch(known, step));
    if (!keepsOrder && !keepsColours)
        known.order = ChannelOrder::Unknown;
}

/// Snaps a measured scaling to a listed one, correct or faulty. Otherwise it only rounds nearly whole constants.
Scaling snappedToListed(const Scaling& measured) {
    const auto found = std::ranges::find_if(
        allHypotheses(), [&](const Hypothesis& listed) { return measured.distanceTo(listed.stored) < kSameScaling; });
    if (found != allHypotheses().end())
        return found->stored;
    // The error that float32 and the fit leave in a whole number.
    constexpr double kFitNoise = 1e-4;
    Scaling tidy = measured;
    for (Triple* constants : {&tidy.mean, &tidy.deviation})
        for (double& value : *constants)
            if (value > kFitNoise && std::abs(value - std::round(value)) < kFitNoise)
                value = std::round(value);
    return tidy;
}

std::optional<Scaling> scalingThrough(const Scaling& before, const ValueMap& lines) {
    Scaling after;
    for (std::size_t c = 0; c < after.mean.size(); ++c) {
        const std::size_t own = std::min(c, lines.channels.size() - 1);
        const Affine& line = lines.affine[own];
        if (!(line.gain > 0) || (lines.isGrey() && !before.isUniform()))
            return std::nullopt;
        const Index source = std::max<Index>(lines.channels[own], 0);
        after.deviation[c] = before.deviationOf(source) / line.gain;
        after.mean[c] = before.meanOf(source) - line.offset * after.deviation[c];
    }
    return snappedToListed(after);
}

std::optional<Scaling> scalingOf(const Step& step, const std::optional<Scaling>& before) {
    const Inspection& own = *step.inspection;
    if (own.view.channels() > kMostColourChannels || own.meaning.is(Kind::Labels))
        return std::nullopt;
    if (own.tensor.dtype() == DType::UInt8)
        return Scaling{};
    // A brightness augmentation is linear too, but leaves the units as they are. None divides by 255.
    constexpr double kBeyondBrightness = 50;
    const bool keepsDType = step.change && step.change->a->tensor.dtype() == own.tensor.dtype();
    const bool changesUnits =
        keepsDType && step.isExplained() && step.has(CauseId::Scaling) &&
        step.change->a->statistics.all.deviation() > kBeyondBrightness * own.statistics.all.deviation();
    if (before && step.isAugmentation && keepsDType && !changesUnits)
        return before;
    if (const std::optional<ValueMap> lines = linearMapOf(step);
        before && lines && (step.isExplained() || !step.has(CauseId::Scaling)))
        return scalingThrough(*before, *lines);
    const auto& fit = own.recipe();
    if (fit && fit->exact && !fit->recipe().isCustom())
        return fit->stored();
    return before && keepsUnits(step, *before) ? before : std::nullopt;
}

bool isOnGridOf(const Inspection& inspection, const Scaling& scaling) {
    const auto& fit = inspection.recipe();
    return fit && fit->exact && fit->stored().distanceTo(scaling) < kSameScaling;
}

} // namespace

Provenance provenanceOf(const Trace& trace, Index number) {
    const Step& step = trace.steps[number];
    const std::optional<Index> earlier = step.before ? step.before : step.from;
    Provenance known =
        earlier ? trace.steps[*earlier].provenance : Provenance{.order = step.order, .ignoredIds = trace.ignoredIds};
    for (const Site* site : {&step.site, &step.place()})
        known.ignoredIds.insert(site->ignored.begin(), site->ignored.end());
    known.isAugmented = known.isAugmented || step.isAugmentation;
    const auto isPrediction = [&](Index input) { return trace.steps[input].provenance.isPrediction; };
    known.isPrediction = std::ranges::any_of(step.inputs, isPrediction) ||
                         (!earlier && step.isFromModel && step.role != StepRole::Reader);
    if (!step.inspection)
        return known;
    if (earlier)
        trackOrder(known, step, number);
    if (!hasColourToTrack(*step.inspection))
        known.order = ChannelOrder::Unknown;
    known.scaling = scalingOf(step, known.scaling);
    return known;
}

void inspectWithProvenance(Step& step, const TracedModel* model, const Control& control) {
    if (!step.inspection)
        return;
    const std::optional<Scaling>& scaling = step.provenance.scaling;
    const Model* expects = model != nullptr ? model->expects.get() : nullptr;
    Choices choices{.order = step.provenance.order};
    Goal goal{.feedsModel = model != nullptr};
    if (expects != nullptr)
        addModelHints(*expects, choices, goal);
    if (scaling && !recipeWith(*scaling).isCustom())
        choices.recipe = scaling;
    const auto inspected = [&](const Tensor& tensor) {
        const auto collect = [&](const Choices& known) {
            return collectEvidence(InterpretedTensor::of(tensor, known), goal, control);
        };
        Inspection inspection = expects != nullptr ? checkAgainstModel(*expects, choices, collect) : collect(choices);
        inspection.ignoredIds = step.provenance.ignoredIds;
        resolve(inspection);
        return std::make_shared<const Inspection>(std::move(inspection));
    };
    step.judged = step.inspection = inspected(step.inspection->tensor);
    const Inspection& own = *step.inspection;
    if (!scaling || !isFloat(own.tensor.dtype()) || isOnGridOf(own, *scaling) || own.statistics.all.nonFinite() > 0)
        return;
    const int axis = own.axes().channelFromEnd();
    step.judged = inspected(Pipeline{op::Denormalize{*scaling, axis}, op::RoundLevels{}, op::Normalize{*scaling, axis},
                                     op::Cast{own.tensor.dtype()}}
                                .apply(own.tensor));
}

} // namespace ti
