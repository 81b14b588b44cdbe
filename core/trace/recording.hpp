#pragma once

#include "core/io/source.hpp"
#include "core/model/model.hpp"
#include "core/trace/recorded_step.hpp"

/// What Python has recorded of a run, with nothing judged. All its text is printable, except that of `Launch`.
namespace ti {

struct TracedModel {
    std::string name;
    bool isBeingTrained = false; ///< The model was being trained, so it may adapt to any input.
    bool isInTrainingMode = false;
    ModelPtr expects;                        ///< Worked out when the trace was made. It cannot be run.
    std::string problem;                     ///< Why `expects` is null.
    std::vector<std::string> trainingLayers; ///< The kinds of layer that would answer differently after `eval()`.
    bool isPretrained = false;
    std::string identity; ///< The same for the entries of one model that is trained and then evaluated.

    [[nodiscard]] bool lacksEval() const { return isInTrainingMode && !isBeingTrained; }
};

/// What a dataset returned for one index, or what another function returned together.
struct RecordedSample {
    std::optional<Index> dataset; ///< The dataset's number within its process.
    Index process = 0;
    std::string workerOf; ///< Stands for the DataLoader whose worker made it. Empty if no worker did.
    std::optional<Index> index;
    Index storedItems = 0;      ///< The length of the longest list that the dataset holds.
    std::vector<Index> members; ///< The steps that were returned. Empty if the sample's lines were not recorded.
    std::vector<Index> labels;
    std::vector<std::string> files;
    std::string firstDraw; ///< Stands for the state of the generator before the sample's first random number.
};

struct RecordedLoader {
    std::string dataset;
    bool isShuffled = false;
    Index step = 0;                                                ///< Its first batch.
    std::map<std::string, std::map<std::string, Index>> classMaps; ///< By the dataset's attribute.
    /// By the batch's member: its integers, from the first batch until they vary.
    std::map<std::string, std::vector<Index>> labels;
    bool isComplete = false; ///< Whether `labels` covers a whole epoch.
};

/// How a script was started.
struct Launch {
    std::string python;
    std::string directory;
    std::vector<std::string> arguments; ///< Those after `-m tensor_inspector`.
    std::string pythonPath;             ///< PYTHONPATH. Other variables are not kept, since they may hold secrets.
    bool isRedacted = false;            ///< A secret among the arguments is hidden, so they cannot be used as they are.
};

/// An exception that ended the run.
struct RunError {
    std::string error;
    std::string file;
    Index line = 0;
};

struct Recording {
    static constexpr Index kVersion = 2;

    std::string name;
    std::optional<Launch> launch; ///< Nothing for the trace of a `with` block.
    std::optional<RunError> ending;
    std::vector<std::string> notes;
    std::vector<TracedModel> models;
    std::vector<RecordedStep> steps;
    std::vector<RecordedSample> samples;
    std::vector<RecordedLoader> loaders;
    IgnoredIds ignored; ///< For the whole run.
    bool skipsProcesses = false;
    bool skipsPasses = false; ///< A line that handles images ran more often than it was recorded.
    bool skipsSteps = false;  ///< Some lines could not be recorded at all. The notes say why.
    bool makesOptimizer = false;
    bool endsEpoch = false;
    bool callsBackward = false;
    bool stepsOptimizer = false;
    bool skipsOptimizer = false; ///< The weights of an optimizer could not be read.

    /// Rejects a source that is not a trace, a trace of a later version, and a damaged trace.
    [[nodiscard]] static Recording in(const Source& source);
    /// The entry that holds a step's values.
    [[nodiscard]] static std::string keyOf(Index step) { return "step." + std::to_string(step); }
};

} // namespace ti
