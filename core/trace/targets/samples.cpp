#include "core/trace/targets/samples.hpp"

#include "core/platform/parallel.hpp"
#include "core/trace/targets/partner_tracker.hpp"
#include "core/trace/targets/table_tracker.hpp"

namespace ti {
namespace {

using Overlays = std::map<Index, StepOverlay>;

/// The first of the members that looks most like a photo.
std::optional<Index> mainImageOf(const Trace& trace, const RecordedSample& sample) {
    std::vector<Index> images = sample.members;
    std::erase_if(images, [&](Index step) { return !trace.steps[step].judged; });
    const auto merit = [&](Index step) {
        return std::pair(trace.steps[step].kind != Kind::Labels, trace.steps[step].judged->meaning.hasColours);
    };
    return images.empty() ? std::nullopt : std::optional(std::ranges::max(images, {}, merit));
}

/// A helper may return an image and its targets halfway through their preparation.
bool isSuperseded(const Trace& trace, const TracedSample& sample) {
    return !sample.dataset && std::ranges::any_of(trace.samples, [&](const TracedSample& later) {
        return &later > &sample && later.image && trace.leadsTo(sample.image.value(), *later.image);
    });
}

/// What is made of a member after it is returned, in order. For a dataset, that is only what a collate_fn makes.
std::vector<Index> laterStepsOf(const Trace& trace, const TracedSample& sample, Index member) {
    std::vector<Index> later{member};
    for (const Step& step : std::span(trace.steps).subspan(std::ranges::max(sample.members) + 1)) {
        const bool isStack = step.isImage() && step.shape.size() > trace.steps[sample.image.value()].shape.size();
        if (step.role == StepRole::Batch || step.isFed() || isStack)
            return {later.begin() + 1, later.end()};
        const bool isSingle = step.isTable() || (step.judged && step.shape.size() == trace.steps[member].shape.size());
        if (isSingle && std::ranges::count(step.inputs, later.back()) > 0)
            later.push_back(step.number);
    }
    return sample.dataset ? std::vector<Index>() : std::vector(later.begin() + 1, later.end());
}

TargetFit fitTable(const Trace& trace, Routes& routes, const TracedSample& sample, const TableTracker& tracker) {
    const Index table = tracker.tables().back();
    const TargetFit fit = tracker.fit();
    const std::vector<Index> laterTables = laterStepsOf(trace, sample, table);
    const auto isInStep = [&](Index later) { return trace.steps[later].values && tracker.isInStep(later); };
    if (fit.isWrong())
        return std::ranges::any_of(laterTables, isInStep) || (!sample.dataset && !laterTables.empty())
                   ? TargetFit{table}
                   : fit;
    // A collate_fn may move the images and leave their boxes.
    const std::vector<Index> laterImages = laterStepsOf(trace, sample, sample.image.value());
    if (!sample.dataset || laterImages.empty() || !laterTables.empty() || trace.steps[table].kind != Kind::Boxes)
        return fit;
    const TargetFit collated = TableTracker(trace, routes, table, laterImages.back()).fit();
    return collated.result == TargetFit::Result::Stayed ? collated : fit;
}

/// The last of the steps that is not after `step`.
std::optional<Index> latestOf(const std::vector<Index>& steps, Index step) {
    const auto after = std::ranges::upper_bound(steps, step);
    return after == steps.begin() ? std::nullopt : std::optional(*std::prev(after));
}

/// As `latestOf`, but a transform makes the image and its targets in one call, so its later results count too.
std::optional<Index> currentOf(const Trace& trace, const std::vector<Index>& steps, const Step& step) {
    const auto next = std::ranges::upper_bound(steps, step.number);
    const bool isMadeWithIt = next != steps.end() && *next <= step.number + 2 &&
                              trace.steps[*next].site.isAt(step.site) &&
                              (step.role != StepRole::Transform || trace.steps[*next].name == step.name);
    return isMadeWithIt ? *next : latestOf(steps, step.number);
}

void addTableOverlays(const Trace& trace, const TableTracker& tracker, Index image, Overlays& overlays) {
    std::vector<Index> images = trace.ancestorsOf(image);
    std::erase_if(images, [&](Index step) { return !trace.steps[step].showsImage(); });
    const auto draw = [&](Index step, Index table, Index onto) {
        StepOverlay& overlay = overlays[step];
        (trace.steps[table].kind == Kind::Boxes ? overlay.boxes : overlay.keypoints) = tracker.shapesOn(table, onto);
    };
    for (const Index step : images) {
        const std::optional<Index> table = currentOf(trace, tracker.tables(), trace.steps[step]);
        // A source image gets the annotation that is read just after it.
        const auto next = std::ranges::upper_bound(tracker.tables(), step);
        const bool isSource = trace.steps[trace.pathTo(step).front()].number > table.value_or(-1);
        if (isSource ? next != tracker.tables().end() : table.has_value())
            draw(step, isSource ? *next : *table, step);
    }
    for (const Index table : images.empty() ? std::vector<Index>() : tracker.tables()) {
        const Index onto = latestOf(images, table).value_or(images.front());
        overlays[table].image = onto;
        draw(table, table, onto);
    }
}

void addMaskOverlays(const Trace& trace, Index mask, Index image, Overlays& overlays) {
    std::vector<Index> masks = trace.pathTo(mask);
    std::erase_if(masks,
                  [&](Index step) { return trace.steps[step].kind != Kind::Labels || !trace.steps[step].judged; });
    for (const Index step : masks.empty() ? masks : trace.pathTo(image))
        overlays[step].mask = currentOf(trace, masks, trace.steps[step]).value_or(masks.front());
}

Overlays followSample(const Trace& trace, TracedSample& sample) {
    Overlays overlays;
    Routes routes(trace);
    const Index image = sample.image.value();
    for (const Index member : sample.members) {
        const Step& step = trace.steps[member];
        if (step.isTable() && step.values) {
            const TableTracker tracker(trace, routes, member, image);
            sample.targets.push_back(fitTable(trace, routes, sample, tracker));
            if (sample.targets.back().result != TargetFit::Result::Unknown)
                addTableOverlays(trace, tracker, image, overlays);
        } else if (step.isImage() && member != image && trace.pathTo(member).front() != trace.pathTo(image).front()) {
            sample.targets.push_back(fitPartner(trace, routes, member, image));
            addMaskOverlays(trace, member, image, overlays);
        }
    }
    for (const Route& route : sample.targets.empty() ? std::vector<Route>() : routes.to(image))
        for (const Move& move : route.moves)
            if (move.moves())
                overlays[move.to].move = move;
    return overlays;
}

} // namespace

void followTargets(Trace& trace, const Control& control) {
    for (const RecordedSample& recorded : trace.recording.samples)
        trace.samples.push_back({recorded, mainImageOf(trace, recorded)});
    std::vector<Overlays> overlays(trace.samples.size());
    parallelFor(std::ssize(overlays), control, [&](Index number) {
        TracedSample& sample = trace.samples[number];
        if (sample.image && !isSuperseded(trace, sample))
            overlays[number] = followSample(trace, sample);
    });
    for (Overlays& ofSample : overlays)
        for (auto& [step, overlay] : ofSample)
            trace.steps[step].overlay = std::move(overlay);
}

void numberPasses(Trace& trace) {
    std::map<Index, Index> sampleOfStep;
    // A dataset's samples come first. Of the others, a later one supersedes an earlier one.
    std::vector<Index> order = countingUp(std::ssize(trace.recording.samples));
    const auto others = std::ranges::stable_partition(
        order, [&](Index sample) { return trace.recording.samples[sample].dataset.has_value(); });
    std::ranges::reverse(others);
    for (const Index sample : order) {
        const RecordedSample& own = trace.recording.samples[sample];
        const bool hasTargets =
            own.dataset || std::ranges::any_of(own.members, [&](Index step) { return trace.steps[step].isTable(); });
        for (const Index member : hasTargets ? own.members : std::vector<Index>())
            for (const Index step : trace.ancestorsOf(member))
                sampleOfStep.try_emplace(step, sample);
    }
    std::map<Index, Index> passOfSample;
    for (Step& step : trace.steps) {
        const auto sample = sampleOfStep.find(step.number);
        if (sample == sampleOfStep.end())
            step.pass = step.from ? trace.steps[*step.from].pass : trace.passes++;
        else if (const auto [known, isNew] = passOfSample.try_emplace(sample->second, trace.passes); isNew)
            step.pass = trace.passes++;
        else
            step.pass = known->second;
    }
}

} // namespace ti
