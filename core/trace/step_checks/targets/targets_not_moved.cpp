#include "core/trace/step_checks/step_check.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

using FitResult = TargetFit::Result;

/// What the move does to a point, for the user to do to the coordinates.
std::string formulaOf(const Move& move, Kind kind) {
    const Motion& motion = move.motion;
    if (move.verb() == "flipped") {
        if (motion.xx < 0)
            return kind == Kind::Boxes ? "x1, x2 = width - x2, width - x1"
                                       : "x = width - x, and swap left and right points";
        return kind == Kind::Boxes ? "y1, y2 = height - y2, height - y1" : "y = height - y";
    }
    if (move.keepsFraming())
        return "multiply x by new_width / width, and y by new_height / height";
    if (!motion.keepsAxes() || motion.xx <= 0)
        return "multiply each point by the matrix that moves the image";
    const bool scales = std::abs(motion.xx - 1) + std::abs(motion.yy - 1) > 0.02;
    return fmt::format("{}add {:.0f} to x and {:.0f} to y in this sample",
                       scales ? fmt::format("multiply x by {:.3g} and y by {:.3g}, then ", motion.xx, motion.yy) : "",
                       motion.x0 + 0.0, motion.y0 + 0.0);
}

std::string adviceFor(const TargetFit& fit, const Step& target, const Step& culprit) {
    const std::string_view noun = nounOfTarget(target);
    if (culprit.library == "albumentations")
        return fmt::format("Give the {} to the same call of the pipeline as the image, and use what that call returns.",
                           noun);
    if (culprit.library == "torchvision") {
        const std::string_view type = target.isTable() ? (target.kind == Kind::Boxes ? "BoundingBoxes" : "KeyPoints")
                                                       : (target.kind == Kind::Labels ? "Mask" : "Image");
        return fmt::format(
            "Wrap the {} in tv_tensors.{}, and give both to one call of a v2 transform. Plain tensors are passed over.",
            noun, type);
    }
    if (target.isTable() && fit.move)
        return fmt::format("Move the {} as the image moves here: {}.", noun, formulaOf(*fit.move, target.kind));
    if (fit.result == FitResult::Stayed)
        return fmt::format("Do the same to the {} here, with the same random numbers.", noun);
    return fmt::format(
        "Move the {} along the same axes as the image and by the same random numbers, scaled to its own size.", noun);
}

std::string titleOf(const TargetFit& fit, const Step& target) {
    const std::string_view noun = nounOfTarget(target);
    const std::string_view is = target.isTable() ? "are" : "is";
    if (!fit.move)
        return fmt::format("the {} {} moved, but not the image", noun, is);
    if (fit.result == FitResult::Stayed)
        return fmt::format("the image is {}, but not its {}", fit.move->verb(), noun);
    return fmt::format("the image is {}, and its {} {} not moved in the same way", fit.move->verb(), noun, is);
}

bool trainsOn(const Trace& trace, const TracedSample& sample) {
    const auto isTrainedOn = [&](const Step& fed) {
        return fed.model && trace.modelOf(fed)->isBeingTrained &&
               std::ranges::any_of(trace.samples, [&](const TracedSample& other) {
                   return other.sharesDatasetWith(sample) && other.image && trace.leadsTo(*other.image, fed.number);
               });
    };
    return sample.dataset && std::ranges::any_of(trace.steps, isTrainedOn);
}

/// The fits of one kind of target in the samples of one dataset.
struct FitTally {
    Index checked = 0;
    std::vector<TargetFit> wrong;
};

/// A sample may be blamed on a neighbouring line by chance, so the line that most samples agree on is named.
const TargetFit& commonestOf(const Trace& trace, const std::vector<TargetFit>& wrong) {
    const auto votes = [&](const TargetFit& fit) {
        return std::ranges::count_if(wrong, [&](const TargetFit& other) {
            return trace.steps[other.culprit].place().isAt(trace.steps[fit.culprit].place());
        });
    };
    return *std::ranges::max_element(wrong, {}, votes);
}

std::optional<Finding> findingOf(const Trace& trace, const FitTally& tally) {
    const TargetFit& fit = commonestOf(trace, tally.wrong);
    const Step& culprit = trace.steps[fit.culprit];
    const Step& target = trace.steps[fit.target];
    // A table that stayed is proven by where it is. Otherwise a single sample may be a motion that was measured
    // wrongly.
    const bool isProven = tally.wrong.size() > 1 || (target.isTable() && fit.result == FitResult::Stayed);
    const bool isRareBranch = culprit.isRandom && fit.result != FitResult::MovedOtherwise;
    if (!isProven && !isRareBranch && tally.checked > 2)
        return std::nullopt;
    Finding finding{
        .id = FindingId::TargetsNotMoved,
        .basis = isProven ? FindingBasis::Verified : FindingBasis::Inferred,
        .title = titleOf(fit, target),
        .evidence = {"the two no longer line up in {wrong} of {checked} checked.",
                     {Fact::count("wrong", std::ssize(tally.wrong)), Fact::count("checked", tally.checked, "sample")}},
        .fix = {adviceFor(fit, target, culprit)},
        .step = fit.culprit,
        .noticedAt = fit.target};
    if (std::ranges::all_of(tally.wrong, &TargetFit::mayBeResizedAlready)) {
        finding.basis = FindingBasis::Inferred;
        finding.evidence = {"they first appear after this line, and lie inside the resized image in {wrong}. That is "
                            "right only if they are stored for the resized image.",
                            {Fact::count("wrong", std::ssize(tally.wrong), "sample")}};
    }
    return finding;
}

std::vector<Finding> findTargetsNotMoved(const Trace& trace) {
    std::map<std::pair<std::optional<Index>, std::string_view>, FitTally> tallies;
    for (const TracedSample& sample : trace.samples) {
        for (const TargetFit& fit : sample.targets) {
            // An evaluation may keep its ground truth as it is stored, and map the predictions back to it.
            const bool mayBeIntended =
                fit.isAsStored && !trace.steps[sample.image.value()].provenance.isAugmented && !trainsOn(trace, sample);
            if (fit.result == FitResult::Unknown || fit.result >= FitResult::Crossed || mayBeIntended)
                continue;
            FitTally& tally = tallies[{sample.dataset, nounOfTarget(trace.steps[fit.target])}];
            ++tally.checked;
            if (fit.isWrong())
                tally.wrong.push_back(fit);
        }
    }
    std::vector<Finding> findings;
    for (const auto& [key, tally] : tallies)
        if (const std::optional<Finding> finding = tally.wrong.empty() ? std::nullopt : findingOf(trace, tally))
            findings.push_back(*finding);
    return firstAtEachLine(trace, findings);
}

} // namespace

const StepChecks stepChecks::kTargetsNotMoved{.run = findTargetsNotMoved};

} // namespace ti
