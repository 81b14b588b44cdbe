#pragma once

#include "core/io/source.hpp"
#include "core/model/model.hpp"
#include "core/trace/site.hpp"

/// What Python has recorded of a run, with nothing judged. All its text is printable, except that of `Launch`.
namespace ti {

enum class StepRole : std::uint8_t {
    Line,
    Reader,
    Transform, ///< A call of a transform object, such as a member of a Compose.
    Batch,     ///< What a DataLoader makes of its samples.
    Model,     ///< What a model is given.
    Layer,     ///< The input of the model's first layer, if the model has changed the image by then.
    Arrival,   ///< An image from code that was not recorded, at the line that first reads it.
};

[[nodiscard]] std::string_view nameOf(StepRole role);

struct RecordedStep {
    std::string name;
    StepRole role = StepRole::Line;
    Site site;
    std::optional<Site> written; ///< Where a member of a Compose is constructed.
    std::vector<Index> inputs;   ///< The earlier steps that it may have come from, the likeliest first.
    std::string variable;
    std::string inputVariable;
    ChannelOrder order = ChannelOrder::Unknown; ///< For a reader, the channel order that it returns.
    std::string library;                        ///< The library of a transform; empty for the user's own.
    std::optional<Index> model;                 ///< The model that the step is checked against.
    Shape shape;                                ///< The full shape, though only a batch's first items are kept.
    DType dtype = DType::UInt8;
    bool isPillow = false;

    /// The line to change.
    [[nodiscard]] const Site& place() const { return written ? *written : site; }
    [[nodiscard]] bool ignores(FindingId id) const { return site.ignored.contains(id) || place().ignored.contains(id); }
    [[nodiscard]] bool isFed() const { return role == StepRole::Model || role == StepRole::Layer; }
};

struct TracedModel {
    std::string name;
    bool isBeingTrained = false; ///< The model was being trained, so it may adapt to any input.
    bool isInTrainingMode = false;
    ModelPtr expects;    ///< Worked out when the trace was made. It cannot be run.
    std::string problem; ///< Why `expects` is null.

    [[nodiscard]] bool lacksEval() const { return isInTrainingMode && !isBeingTrained; }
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
    static constexpr Index kVersion = 1;

    std::string name;
    std::optional<Launch> launch; ///< Nothing for the trace of a `with` block.
    std::optional<RunError> ending;
    std::vector<std::string> notes;
    std::vector<TracedModel> models;
    std::vector<RecordedStep> steps;
    IgnoredIds ignored; ///< For the whole run.
    bool startsProcesses = false;
    bool skipsPasses = false; ///< A line that handles images ran more often than it was recorded.
    bool skipsSteps = false;  ///< Some lines could not be recorded at all. The notes say why.

    /// Rejects a source that is not a trace, a trace of a later version, and a damaged trace.
    [[nodiscard]] static Recording in(const Source& source);
    /// The entry that holds a step's values.
    [[nodiscard]] static std::string keyOf(Index step) { return "step." + std::to_string(step); }
};

} // namespace ti
