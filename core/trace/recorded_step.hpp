#pragma once

#include "core/meaning/colour/channel_order.hpp"
#include "core/meaning/targets/box_format.hpp"
#include "core/tensor/tensor.hpp"
#include "core/trace/site.hpp"

#include <map>
#include <set>

namespace ti {

enum class StepRole : std::uint8_t {
    Line,
    Reader,
    Transform, ///< A call of a transform object, such as a member of a Compose.
    Batch,     ///< What a DataLoader makes of its samples.
    Model,     ///< What a model is given.
    Layer,     ///< The input of the model's first layer, if the model has changed the image by then.
    Arrival,   ///< A value from code that was not recorded, at the line that first reads it.
    Output,    ///< What a model returns.
    Loss,      ///< The prediction and the target that a loss function is given.
    Optimizer, ///< A step of an optimizer, or a backward pass that none follows.
    Use,       ///< A line that indexes a model's output, looks up a class's name or draws boxes.
    Writer,    ///< An image that is saved or shown.
};

[[nodiscard]] std::string_view nameOf(StepRole role);

/// What a step's values are.
enum class StepContent : std::uint8_t {
    Image,
    Table, ///< Boxes or keypoints.
    Prediction,
    Nothing,
};

struct Call {
    std::string callee; ///< "cv2.resize", or only the name of a method.
    /// By position or keyword. Only numbers and library constants have a value.
    std::map<std::string, std::string> arguments;

    /// Without its module, and without the underscore of torch's in-place methods.
    [[nodiscard]] std::string_view function() const;
};

/// What the file that a reader was given holds, as far as it is known.
struct FileFacts {
    std::optional<DType> dtype;
    bool hasPalette = false;
    int exifOrientation = 1;
};

/// What is known of the values that went into a layer or came out of it.
struct ActivationFacts {
    bool isFinite = true;
    std::optional<bool> varies; ///< Whether the batch's items differ.
};

struct LayerFacts {
    std::string name;
    std::string type;
    ActivationFacts input;
    ActivationFacts output;
    bool startsAtZero = false; ///< Its weights are trainable, and all 0.
};

/// Recorded for a model's first call, if its output is not finite or is the same for all items.
struct OutputFacts {
    ActivationFacts output;
    std::vector<LayerFacts> layers; ///< In the order in which they ran.
};

struct LossFacts {
    Shape targetShape;
    bool isTargetFromLoader = false;
    std::optional<Index> ignoredId;
    std::string madeBy; ///< The last operation on the prediction, as autograd names it: "Softmax".
};

struct OptimizerFacts {
    double rate = 0;     ///< The highest of its learning rates.
    Index trainable = 0; ///< This and the next count parameter tensors.
    Index changed = 0;
    bool hasGradient = false;
    std::vector<std::string> leftOut; ///< Some of the model's parameters that have a gradient and are not its own.
};

/// A constant index, or the constant start of a slice, into an array that was computed from a model's output.
struct IndexFacts {
    Index axisLength = 0;
    Index start = 0;
};

/// A lookup in a list or a dict of strings, by a number that was computed from a model's output.
struct NameFacts {
    Index names = 0;
    bool startsWithBackground = false;
    std::vector<Index> ids;       ///< The numbers, before `offset` is added.
    std::optional<Index> choices; ///< If the line takes an argmax itself, the number of scores.
    Index offset = 0;
};

struct DrawingFacts {
    Sides canvas;
    std::vector<Corners> boxes;
};

/// What a function that saves or shows an image takes.
struct WriterFacts {
    ChannelOrder order = ChannelOrder::Unknown;
    std::optional<double> white; ///< The float that it writes as white. Nothing if it takes any range.
};

struct RecordedStep {
    std::string name;
    StepRole role = StepRole::Line;
    StepContent content = StepContent::Image;
    Site site;
    std::optional<Site> written; ///< Where a member of a Compose is constructed.
    std::vector<Index> inputs;   ///< The earlier steps that it may have come from, the likeliest first.
    std::string variable;
    std::string inputVariable;
    ChannelOrder order = ChannelOrder::Unknown; ///< For a reader, the channel order that it returns.
    std::string library;                        ///< The library of a transform; empty for the user's own.
    std::optional<Index> model;                 ///< The model that the step is checked against.
    Shape shape;                                ///< The full shape, though only a batch's first items may be kept.
    DType dtype = DType::UInt8;
    bool isPillow = false;

    std::vector<Call> calls;                       ///< The outermost first.
    std::set<std::string, std::less<>> operations; ///< Such as "divide". docs/trace-format.md lists them.
    bool isRandom = false;
    bool isInPlace = false;
    bool isComputed = false;        ///< A table that is no longer as an annotation file gave it.
    bool isFromModel = false;       ///< It was computed from a model's output.
    bool usesTable = false;         ///< A table decided what was done to the image, as when a box is cropped.
    bool isGivenSize = false;       ///< The model gets a size with this image, and may give its boxes for that size.
    std::string modified;           ///< The data that the dataset keeps and that the step changed.
    std::vector<std::string> files; ///< The file of a reader, or those that a stack was made from.
    FileFacts file;
    std::optional<OutputFacts> output;
    std::optional<LossFacts> loss;
    std::optional<OptimizerFacts> optimizer;
    std::vector<IndexFacts> indices;
    std::optional<NameFacts> lookup;
    std::optional<DrawingFacts> drawing;
    std::optional<WriterFacts> writer;

    /// The line to change.
    [[nodiscard]] const Site& place() const { return written ? *written : site; }
    [[nodiscard]] bool ignores(FindingId id) const { return site.ignored.contains(id) || place().ignored.contains(id); }
    [[nodiscard]] bool isFed() const { return role == StepRole::Model || role == StepRole::Layer; }
    [[nodiscard]] bool isImage() const { return content == StepContent::Image; }
    [[nodiscard]] bool isTable() const { return content == StepContent::Table; }

    [[nodiscard]] bool callsAny(std::initializer_list<std::string_view> functions) const;
    [[nodiscard]] bool clamps() const { return callsAny({"clip", "clamp"}); }
    /// Whether it paints on the image with OpenCV or Pillow.
    [[nodiscard]] bool draws() const {
        return callsAny({"rectangle", "line", "arrowedLine", "circle", "ellipse", "polylines", "polygon", "fillPoly",
                         "drawContours", "drawMarker", "putText", "text"});
    }
    [[nodiscard]] bool passesKeyword(const std::string& keyword) const;
    /// Whether a call is given the library's constant of this name, such as "COLOR_BGR2RGB".
    [[nodiscard]] bool passesConstant(std::string_view constant) const;
};

} // namespace ti
