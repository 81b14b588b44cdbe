#pragma once

#include "core/compare/comparison.hpp"
#include "core/trace/recording.hpp"

namespace ti {

/// What the way that an image has come proves of it, and its values alone could not.
struct Provenance {
    ChannelOrder order = ChannelOrder::Unknown;
    std::vector<Index> swaps;       ///< The steps that have reversed its channels.
    std::optional<Scaling> scaling; ///< From its 8-bit levels to its values, whether rightly or not.
    bool isAugmented = false;
};

using InspectionPtr = std::shared_ptr<const Inspection>;

struct Step : RecordedStep {
    Index number = 0;
    std::optional<Index> from; ///< The step that it was made of.
    /// The one that it is compared with: `from`, or if there was no room for its values, the nearest before it.
    std::optional<Index> before;
    Index pass = 0; ///< Steps that go back to one image share it.
    bool isAugmentation = false;

    InspectionPtr inspection; ///< Null if its values were not kept.
    /// The same on the grid of its known scaling, which is what findings come from: a float resize then hides nothing.
    InspectionPtr judged;
    std::shared_ptr<const Comparison> change; ///< From `before`.
    Provenance provenance;

    [[nodiscard]] bool has(CauseId cause) const { return change && change->chain.causes.contains(cause); }
    [[nodiscard]] std::span<const Cause> causes() const { return change ? change->causes : std::span<const Cause>(); }
    /// Whether it has lines through its channels that only a fit could find, as after a change of colour space.
    [[nodiscard]] bool hasStrainedScaling() const;
    /// Whether its causes account for all that it changed.
    [[nodiscard]] bool isExplained() const;
    /// Whether what was fitted to its values is not to be believed. A change to a part leaves the fit to the rest
    /// sound.
    [[nodiscard]] bool fitsValuesLoosely() const;
    /// Whether it gives a model an image, and not the zeros of a warm-up or an export.
    [[nodiscard]] bool feedsImage() const { return model && judged && !judged->statistics.all.isConstant(); }
};

/// Every step of a run, explained from the one before and judged. Text, JSON and the window only present it.
struct Trace : Verdict {
    Recording recording;
    std::vector<Step> steps;
    Index passes = 0;

    [[nodiscard]] std::vector<Index> stepsOf(Index pass) const;
    /// From the image's first step to this one.
    [[nodiscard]] std::vector<Index> pathTo(Index step) const;
    /// The steps that come of this one, or are it, and are fed to a model or have nothing made of them.
    [[nodiscard]] std::vector<Index> endsFrom(Index step) const;
    /// Where the preprocessing ends: at a model if one is fed, and without augmentation if there is such a way.
    [[nodiscard]] std::optional<Index> mainEnd() const;
    /// Whether the image of `later` was made from that of `earlier`, or the two are one step.
    [[nodiscard]] bool leadsTo(Index earlier, Index later) const;
    /// The raised findings that this step caused, the worst first.
    [[nodiscard]] std::vector<Finding> findingsAt(const Step& step) const;
    /// The first step with a fault, or else the first suspect one.
    [[nodiscard]] std::optional<Index> firstProblem() const;
    /// The one to open on.
    [[nodiscard]] std::optional<Index> mainStep() const { return firstProblem() ? firstProblem() : mainEnd(); }
    /// The model that a step is held to; null if there is none.
    [[nodiscard]] const FedModel* modelOf(const Step& step) const {
        return step.model ? &recording.models[*step.model] : nullptr;
    }
};

/// Whether a step has what a model takes: it is fed to one, or is an image of floats that is standardized, batched or
/// has its channels first.
[[nodiscard]] bool isModelInput(const Step& step);

/// Runs nothing of the script's, and no model.
[[nodiscard]] Trace judgeTrace(const Source& source, const IgnoredIds& ignored, const Control& control);

} // namespace ti
