#pragma once

#include "core/compare/comparison.hpp"
#include "core/trace/outputs/drawn_boxes.hpp"
#include "core/trace/recording.hpp"
#include "core/trace/targets/target_fit.hpp"

namespace ti {

/// What an image's earlier steps prove about it, which its values alone could not.
struct Provenance {
    ChannelOrder order = ChannelOrder::Unknown;
    std::vector<Index> swaps;       ///< The steps that have reversed its channels.
    std::optional<Scaling> scaling; ///< From its 8-bit levels to its values, whether correct or not.
    bool isAugmented = false;
    bool isPrediction = false; ///< It comes from a model, so it need not look like a photo.
    IgnoredIds ignoredIds;     ///< Those of the whole trace, and those in comments on the image's path.
};

using InspectionPtr = std::shared_ptr<const Inspection>;

struct Step : RecordedStep {
    Index number = 0;
    std::optional<Index> from; ///< The step that this one was made from.
    /// The step that this one is compared with: `from`, or else the nearest earlier step whose values were kept.
    std::optional<Index> before;
    Index pass = 0; ///< Shared by the steps of one sample, and by all that descend from one image.
    bool isAugmentation = false;

    Kind kind = Kind::Other;
    std::optional<Tensor> values;        ///< As they were recorded. Nothing if they were not kept.
    std::optional<Tensor> target;        ///< Of a loss.
    std::optional<BoxForm> declaredForm; ///< Of torchvision's BoundingBoxes.
    bool isDeclaredTarget = false;       ///< Its type says that it holds boxes or keypoints.
    StepOverlay overlay;
    DetectionsPtr detections; ///< Of a prediction that is a known head.
    InspectionPtr prediction; ///< The inspection of a prediction's values, which is shown and not judged.

    InspectionPtr inspection; ///< Null unless it is an image whose values were kept.
    /// `inspection` after rounding to the grid of the known scaling. Findings come from this, so a resize hides none.
    InspectionPtr judged;
    std::shared_ptr<const Comparison> change; ///< The comparison with `before`.
    Provenance provenance;

    /// The inspection of an image or a prediction; null for any other step.
    [[nodiscard]] const InspectionPtr& anyInspection() const { return inspection ? inspection : prediction; }
    [[nodiscard]] bool has(CauseId cause) const { return change && change->chain.causes.contains(cause); }
    [[nodiscard]] std::span<const Cause> causes() const { return change ? change->causes : std::span<const Cause>(); }
    /// Whether the fitted gains differ too much between channels to be a real scaling, as after a colour conversion.
    [[nodiscard]] bool hasImplausibleScaling() const;
    /// Whether its causes account for all that it changed.
    [[nodiscard]] bool isExplained() const;
    /// Whether the scaling that was fitted to the values is unreliable. A local change leaves the fit reliable.
    [[nodiscard]] bool fitsValuesLoosely() const;
    /// Whether its values were kept, and are not all the same.
    [[nodiscard]] bool showsImage() const { return judged && !judged->statistics.all.isConstant(); }
    /// Whether it gives a model an image, and not the zeros of a warm-up or an export.
    [[nodiscard]] bool feedsImage() const { return model && showsImage(); }
};

struct TracedSample : RecordedSample {
    std::optional<Index> image; ///< The member that the others belong to.
    std::vector<TargetFit> targets;

    [[nodiscard]] bool sharesDatasetWith(const TracedSample& other) const {
        return dataset == other.dataset && process == other.process;
    }
};

/// Every step of a run, explained from the one before and judged. Text, JSON and the window only present it.
struct Trace : Verdict {
    Recording recording;
    std::vector<Step> steps;
    std::vector<TracedSample> samples;
    std::vector<DrawnBoxes> drawings;
    Index passes = 0;

    [[nodiscard]] std::vector<Index> stepsOf(Index pass) const;
    /// From the image's first step to this one.
    [[nodiscard]] std::vector<Index> pathTo(Index step) const;
    /// This step and all that may have gone into it, in order.
    [[nodiscard]] std::vector<Index> ancestorsOf(Index step) const;
    /// The images that descend from this step, itself included, that are fed to a model or have no later step.
    [[nodiscard]] std::vector<Index> endsFrom(Index step) const;
    /// Where the preprocessing ends: at a model if one is fed, and on a path without augmentation if there is one.
    [[nodiscard]] std::optional<Index> mainEnd() const;
    /// Whether the image of `later` was made from that of `earlier`, or the two are one step.
    [[nodiscard]] bool leadsTo(Index earlier, Index later) const;
    /// The raised findings that this step caused, the worst first.
    [[nodiscard]] std::vector<Finding> findingsAt(const Step& step) const;
    /// The first step with a fault, or else the first suspect one.
    [[nodiscard]] std::optional<Index> firstProblem() const;
    /// The step to show first.
    [[nodiscard]] std::optional<Index> mainStep() const { return firstProblem() ? firstProblem() : mainEnd(); }
    /// The model that a step is checked against; null if there is none.
    [[nodiscard]] const TracedModel* modelOf(const Step& step) const {
        return step.model ? &recording.models[*step.model] : nullptr;
    }
};

/// Whether a step is fed to a model, or looks like a model's input: floats that are standardized, batched or CHW.
[[nodiscard]] bool isModelInput(const Step& step);

/// "boxes", "keypoints", "mask", "target map" or "paired image".
[[nodiscard]] std::string_view nounOfTarget(const Step& target);

/// Runs neither the script nor a model.
[[nodiscard]] Trace judgeTrace(const Source& source, const IgnoredIds& ignored, const Control& control);

} // namespace ti
