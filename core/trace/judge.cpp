#include "core/base/error.hpp"
#include "core/base/strings.hpp"
#include "core/diagnose/inspect.hpp"
#include "core/meaning/detections/heads.hpp"
#include "core/meaning/texture.hpp"
#include "core/ops/axes/add_axis.hpp"
#include "core/trace/augmentations.hpp"
#include "core/trace/blame.hpp"
#include "core/trace/coverage_of_trace.hpp"
#include "core/trace/provenance.hpp"
#include "core/trace/targets/coordinates.hpp"
#include "core/trace/targets/samples.hpp"
#include "core/verdict/resolve.hpp"

namespace ti {
namespace {

/// Whether a rank-3 array is (N, H, W). A stack of three or four masks has the same shape as one CHW image.
bool isStackOfPlanes(const RecordedStep& step) {
    const Shape& shape = step.shape;
    if (shape.size() != 3 || isChannelLike(shape[2]))
        return false;
    const bool areMasks = step.dtype == DType::Int64 && shape[0] > 1;
    return !isChannelLike(shape[0]) || step.role == StepRole::Batch || areMasks;
}

/// A trace may keep only the first items of a batch.
bool isStartOf(const Shape& kept, const Shape& whole) {
    return kept.size() == whole.size() &&
           (kept.empty() || (kept[0] <= whole[0] && std::equal(kept.begin() + 1, kept.end(), whole.begin() + 1)));
}

std::optional<Tensor> valuesAt(const Source& source, const std::string& key, const Shape& shape,
                               const Control& control) {
    const Entry* entry = source.find(key);
    if (entry == nullptr)
        return std::nullopt;
    Tensor tensor = source.load(*entry, control);
    if (tensor.size() == 0 || !isStartOf(tensor.shape, shape))
        reject("damaged trace: {} does not have the shape of its step", key);
    return tensor;
}

InspectionPtr inspectionOfImage(Tensor tensor, const Step& step, const Control& control) {
    if (tensor.rank() < 2 || tensor.dtype() != step.dtype)
        reject("damaged trace: the values of step {} do not have its shape and dtype", step.number);
    tensor.live = true;
    if (tensor.shape != step.shape)
        tensor.notes.push_back(fmt::format("These are the first {} of its {} items.", tensor.shape[0], step.shape[0]));
    if (isStackOfPlanes(step)) {
        tensor = op::AddAxis{1}.apply(tensor);
        tensor.notes.emplace_back("It is read as a stack of planes, with an axis added for their one channel.");
    }
    return std::make_shared<const Inspection>(inspect(InterpretedTensor::of(tensor), {}, control));
}

/// By its values alone, a mask with a palette or the masks of three objects would be a colour image.
bool isMask(const Entry& entry, const Inspection& image) {
    const std::optional<ImageFileInfo>& file = image.tensor.imageFile;
    const bool isBinary =
        !isFloat(image.tensor.dtype()) && image.statistics.all.min == 0 && image.statistics.all.max == 1;
    return entry.description == "Mask" ||
           (((file && !file->palette.empty()) || isBinary) && isImageSized(image.view) && hasFlatIds(image.view));
}

void readTable(const Entry& entry, Step& step) {
    // Far more than the recorder keeps.
    constexpr Index kMostNumbers = 1 << 14;
    if (step.shape.empty() || step.values.value().shape != step.shape || elementCount(step.shape) > kMostNumbers)
        reject("damaged trace: step {} is not a small table", step.number);
    step.kind = isShapeOfBoxes(step.shape) ? Kind::Boxes : Kind::Keypoints;
    step.isDeclaredTarget = !entry.description.empty();
    for (const BoxForm form : kBoxForms)
        if (lowered(entry.description) == fmt::format("boundingboxes {}", nameOf(form)))
            step.declaredForm = form;
}

/// The size of the image that a model was fed, from the shape of its step.
std::optional<Sides> sidesOfInput(const RecordedStep& fed) {
    const Shape& shape = fed.shape;
    if (shape.size() < 3)
        return std::nullopt;
    const std::size_t rows = shape.size() - (isChannelLike(shape.back()) ? 3 : 2);
    return Sides{static_cast<double>(shape[rows + 1]), static_cast<double>(shape[rows])};
}

void readPrediction(const Source& source, const Recording& recording, Step& step, const Control& control) {
    std::vector<Tensor> outputs{step.values.value()};
    while (const Entry* further =
               source.find(fmt::format("{}.output{}", Recording::keyOf(step.number), outputs.size())))
        outputs.push_back(source.load(*further, control));
    if (step.role == StepRole::Output && !step.inputs.empty())
        step.detections = decodeDetections(outputs, {sidesOfInput(recording.steps[step.inputs[0]]), true});
    else if (step.role == StepRole::Use)
        step.detections = decodeDetections(outputs);
    InterpretedTensor first = InterpretedTensor::of(outputs[0]);
    if (step.detections) {
        first.meaning.readAs({Kind::Detections}, first.axes(), first.tensor, {});
        first.meaning.detections = step.detections;
    }
    step.prediction = std::make_shared<const Inspection>(inspect(first, {}, control));
    const Kind byRank = step.shape.size() <= 2 ? Kind::Scores : Kind::Features;
    step.kind = step.detections ? Kind::Detections : byRank;
}

void readValues(const Source& source, const Recording& recording, Step& step, const Control& control) {
    const std::string key = Recording::keyOf(step.number);
    step.values = step.content == StepContent::Nothing ? std::nullopt : valuesAt(source, key, step.shape, control);
    if (step.loss)
        step.target = valuesAt(source, key + ".target", step.loss->targetShape, control);
    if (!step.values) {
        step.kind = step.isImage() ? Kind::Photo : Kind::Other;
    } else if (step.isImage()) {
        step.inspection = inspectionOfImage(*step.values, step, control);
        step.kind = isMask(*source.find(key), *step.inspection) ? Kind::Labels : step.inspection->meaning.kind.value;
    } else if (step.isTable()) {
        readTable(*source.find(key), step);
    } else {
        readPrediction(source, recording, step, control);
    }
}

std::optional<Index> nearestKept(const std::vector<Step>& steps, Index number) {
    while (!steps[number].inspection && !steps[number].inputs.empty())
        number = steps[number].inputs.front();
    return steps[number].inspection ? std::optional(number) : std::nullopt;
}

bool isItemOf(const Step& batch, const Step& item) {
    return batch.dtype == item.dtype && !batch.shape.empty() &&
           std::ranges::equal(std::span(batch.shape).subspan(1), item.shape);
}

/// Sorts blank inputs last, such as a canvas that is pasted onto, and prefers inputs with the step's channel count. A
/// batch is made of the members of its own dtype and size.
std::vector<Index> likeliestFirst(const std::vector<Step>& steps, const Step& step) {
    std::vector<Index> inputs = step.inputs;
    std::ranges::stable_sort(inputs, {}, [&](Index input) {
        const InspectionPtr& given = steps[input].inspection;
        const bool areKept = given && step.inspection;
        return std::tuple(step.role == StepRole::Batch && !isItemOf(step, steps[input]),
                          areKept && given->statistics.all.isConstant(),
                          areKept && given->view.channels() != step.inspection->view.channels());
    });
    return inputs;
}

/// Picks the first input that explains the step, or else the first related input, or else the first input.
void explainFromInputs(const std::vector<Step>& steps, Step& step, const Control& control) {
    if (!step.isImage()) {
        step.from = step.inputs.empty() ? std::nullopt : std::optional(step.inputs.front());
        return;
    }
    // What a random step does differs each time, and is worth a full search only once.
    const auto isSameStep = [&](const Step& other) {
        return other.isImage() && other.site.isAt(step.site) && other.name == step.name;
    };
    const bool isRepeat = step.isAugmentation && std::ranges::any_of(std::span(steps).first(step.number), isSameStep);
    const auto merit = [](const Step& one) { return std::pair(one.isExplained(), one.change && one.change->related); };
    for (const Index input : likeliestFirst(steps, step)) {
        Step trial;
        trial.inspection = step.inspection;
        trial.from = input;
        trial.before = nearestKept(steps, input);
        if (trial.before && step.inspection)
            trial.change =
                std::make_shared<const Comparison>(compare(steps[*trial.before].inspection, step.inspection, {},
                                                           control, isRepeat ? Effort::Quick : Effort::Full));
        if (!step.from || merit(trial) > merit(step))
            std::tie(step.from, step.before, step.change) = std::tie(trial.from, trial.before, trial.change);
        // An augmentation or a batch is always made from its first input.
        if (step.isExplained() || step.isAugmentation || step.role == StepRole::Batch)
            break;
    }
    // The step may have taken an item of a batch or a dataset whose values were not kept.
    const Step* before = step.before ? &steps[*step.before] : nullptr;
    const bool mayBeUnkeptItem = step.change && before->shape[0] > before->inspection->tensor.shape[0] &&
                                 step.shape.size() < before->shape.size();
    if (mayBeUnkeptItem && !step.change->related)
        std::tie(step.from, step.before, step.change) = std::tuple(std::nullopt, std::nullopt, nullptr);
}

/// A mistake in a table is found once for its line, and affects the tables of every sample that passes that line.
bool affects(const Trace& trace, Index cause, Index later) {
    const auto isAtSameLine = [&](Index step) { return trace.steps[step].site.isAt(trace.steps[cause].site); };
    if (trace.steps[cause].isTable() && trace.steps[later].isTable())
        return std::ranges::any_of(trace.ancestorsOf(later), isAtSameLine);
    return trace.leadsTo(cause, later);
}

} // namespace

Trace judgeTrace(const Source& source, const IgnoredIds& ignored, const Control& control) {
    // The progress after each stage. Comparing takes most of the time.
    constexpr double kInspected = 0.1;
    constexpr double kCompared = 0.7;
    constexpr double kJudged = 0.8;
    Trace trace{{.ignoredIds = ignored}, Recording::in(source)};
    trace.ignoredIds.insert(trace.recording.ignored.begin(), trace.recording.ignored.end());
    std::vector<Step>& steps = trace.steps;
    for (const RecordedStep& recorded : trace.recording.steps) {
        steps.push_back({recorded, std::ssize(steps)});
        steps.back().isAugmentation = isAugmentation(recorded);
    }
    const Index count = std::ssize(steps);
    parallelFor(count, control.stage(0, kInspected),
                [&](Index number) { readValues(source, trace.recording, steps[number], control.silent()); });
    parallelFor(count, control.stage(kInspected, kCompared),
                [&](Index number) { explainFromInputs(steps, steps[number], control.silent()); });
    for (Index number = 0; number < count; ++number) {
        control.stage(kCompared, kJudged).checkpoint(number, count);
        Step& step = steps[number];
        step.provenance = provenanceOf(trace, number);
        inspectWithProvenance(step, trace.modelOf(step), control.silent());
    }
    numberPasses(trace);
    followTargets(trace, control.stage(kJudged, 1));
    followDetections(trace);
    blameSteps(trace, control.silent());
    recordCoverage(trace);
    resolve(trace, {.usualAction = [] { return Action{}; }, .leadsTo = std::bind_front(affects, std::cref(trace))});
    return trace;
}

} // namespace ti
