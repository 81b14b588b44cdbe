#include "core/model/layers/model_runs.hpp"

#include "core/base/error.hpp"
#include "core/model/run/photos.hpp"

#include <future>

namespace ti {
namespace {

/// What a model is given.
struct Feed {
    Tensor real;   ///< In the model's layout and size.
    Tensor stored; ///< In its dtype too, and quantized if it takes that.
};

const WantedValues& wantedRealValues(const Model& model) {
    return model.realValues ? *model.realValues : model.values;
}

bool takesPlainIntegers(const Model& model) {
    const InputForm& form = model.runner->form();
    return !isFloat(form.dtype) && !form.quantization;
}

Recipe recipeOrGuess(const Model& model) {
    const WantedValues& values = wantedRealValues(model);
    return values.isKnown() ? values.recipe : commonestOf(values.either.empty() ? Family::Unit : values.either.front());
}

class PairRunner {
public:
    PairRunner(const Model& a, const Model& b, Control control) : m_models{&a, &b}, m_control(std::move(control)) {}

    /// The two models' feeds. B gets what A gets, unless it says that it takes something else.
    [[nodiscard]] std::array<Feed, 2> feedsOf(const PairInput& input) const {
        const ImageView image = atCommonSize(input);
        const Model& a = *m_models[0];
        std::array<Feed, 2> feeds;
        for (const std::size_t side : {0, 1}) {
            const Model& model = *m_models[side];
            const ImageView values =
                input.isPhoto ? scaledBy(recipeFor(model).scaling, inOrder(a.order.value, image)) : realValuesIn(image);
            feeds[side] = naming(model.name, [&] { return feedOf(model.runner->form(), values); });
        }
        return feeds;
    }

    [[nodiscard]] Recipe recipeFor(const Model& model) const {
        const bool takesOther = takesPlainIntegers(*m_models[0]) != takesPlainIntegers(*m_models[1]);
        return recipeOrGuess(takesOther ? model : *m_models[0]);
    }

    /// Does the same for both models at once. Large ones take turns, so that they fit in memory.
    template <class Work>
    [[nodiscard]] auto forBoth(const Work& work) const {
        const auto forSide = [&](std::size_t side) {
            return naming(m_models[side]->name, [&] { return work(side, *m_models[side]); });
        };
        auto second = std::async(mayRunTogether() ? std::launch::async : std::launch::deferred, forSide, 1);
        auto first = forSide(0);
        return std::array{std::move(first), second.get()};
    }

    [[nodiscard]] std::array<Prediction, 2> predict(const std::array<Feed, 2>& feeds) const {
        return forBoth([&](std::size_t side, const Model& model) {
            return predictionOf(model, model.runner->run(feeds[side].stored, Watched::Outputs, m_control), feeds[side]);
        });
    }

    [[nodiscard]] Prediction predictionOf(const Model& model, std::vector<Tensor> outputs, const Feed& feed) const {
        return Prediction::of(std::move(outputs), feed.stored, model.runner->form(), classNames() != nullptr);
    }

    [[nodiscard]] std::shared_ptr<const ClassNames> classNames() const {
        return m_models[0]->classNames ? m_models[0]->classNames : m_models[1]->classNames;
    }

private:
    static Feed feedOf(const InputForm& form, const ImageView& values) {
        InputForm floats = form;
        floats.dtype = DType::Float32;
        const Index side = std::max(values.width(), values.height());
        const Tensor real = floats.holding(values, side);
        if (!form.quantization)
            return {real, form.dtype == DType::Float32 ? real : form.holding(values, side)};
        const double scale = form.quantization->scales[0];
        const double zeroPoint = form.quantization->zeroPoints[0];
        const QuantizedRange range = QuantizedRange::of(form.dtype, scale, zeroPoint);
        const ImageView rounded =
            mappedValues(viewOf(real, form.layout), [&](Index, double value) { return range.nearestTo(value); });
        const ImageView levels = mappedValues(rounded, [&](Index, double value) { return value / scale + zeroPoint; });
        return {floats.holding(rounded, side), form.holding(levels, side)};
    }

    /// Integers in the dtype of a quantized input are taken to be what that input holds.
    [[nodiscard]] ImageView realValuesIn(const ImageView& image) const {
        for (const Model* model : m_models) {
            const InputForm& form = model->runner->form();
            if (const auto& quantization = form.quantization; quantization && image.encoding.dtype == form.dtype)
                return mappedValues(image, [&](Index, double value) {
                    return (value - quantization->zeroPoints[0]) * quantization->scales[0];
                });
        }
        return image;
    }

    /// If one model fixes a size, the other gets it too. Otherwise a tensor keeps its size, and a photo gets the usual
    /// one.
    [[nodiscard]] ImageView atCommonSize(const PairInput& input) const {
        const auto sizeOf = [&](AxisRole role, Index own) {
            for (const Model* model : m_models)
                if (const Index size = model->runner->form().sizeOf(role); size != InputForm::kAnySize)
                    return size;
            return input.isPhoto ? kTrialSide : own;
        };
        const ImageView& image = input.image;
        const Rect frame{0, 0, sizeOf(AxisRole::Width, image.width()), sizeOf(AxisRole::Height, image.height())};
        if (frame == image.bounds())
            return image;
        const InputForm form{.shape = {input.isPhoto ? 3 : image.channels(), frame.height, frame.width},
                             .dtype = input.isPhoto ? DType::Float32 : image.encoding.dtype,
                             .layout = Layout::CHW};
        return viewOf(form.holding(image), Layout::CHW);
    }

    [[nodiscard]] bool mayRunTogether() const {
        constexpr Index kMostBytes = Index{256} << 20;
        Index bytes = 0;
        for (const Model* model : m_models)
            for (const Path& file : model->runner->files())
                bytes += FileStamp::of(file).size;
        const auto isLive = [](const Model* model) { return model->runner->files().empty(); };
        return bytes < kMostBytes && !std::ranges::all_of(m_models, isLive); // Python answers one request at a time.
    }

    std::array<const Model*, 2> m_models;
    Control m_control;
};

/// Nothing unless both are a best class, a map or detections.
std::optional<bool> areSameAnswer(const Prediction& a, const Prediction& b) {
    // Sound int8 models move the outlines of a segmentation, or the values of a depth map, by a few percent.
    constexpr double kMostChangeOfMap = 0.05;
    if (a.detections && b.detections)
        return PredictionChange::between(a, b).isSame;
    if (!a.classes.empty() && !b.classes.empty())
        return a.classes[0].id == b.classes[0].id;
    if (!a.map || !b.map)
        return a.isClassifier && b.isClassifier ? std::optional(false) : std::nullopt; // NaN leaves no best class.
    const auto asMap = [](const Prediction& one) {
        return Prediction{.map = one.map, .mapHoldsIds = one.mapHoldsIds, .outputs = {one.map.value()}};
    };
    return PredictionChange::between(asMap(a), asMap(b)).share.value_or(1) < kMostChangeOfMap;
}

/// Returns whether the answers differ.
bool tally(AnswerAgreement& agreement, const std::array<Prediction, 2>& answers) {
    const std::optional<bool> isSame = areSameAnswer(answers[0], answers[1]);
    agreement.judged += isSame ? 1 : 0;
    agreement.same += isSame == true ? 1 : 0;
    return isSame == false;
}

std::vector<Tensor> outputsIn(const Activations& run) {
    std::vector<Tensor> outputs;
    for (const std::string& name : run.graph->outputs)
        if (const auto layer = std::ranges::find(run.layers, name, &Activation::name); layer != run.layers.end())
            outputs.push_back(layer->values);
    return outputs;
}

/// Nothing if the model was given the input as it is.
std::optional<std::string> noteOnFitting(const ImageView& given, const Model& model, const Feed& feed) {
    const auto shapeOf = [](const ImageView& image) { return Shape{image.channels(), image.height(), image.width()}; };
    const Shape fed = shapeOf(viewOf(feed.real, model.runner->form().layout));
    if (fed == shapeOf(given))
        return std::nullopt;
    return fmt::format("The input was converted from {} to {}, which {} takes.", shapeText(shapeOf(given)),
                       shapeText(fed), model.name);
}

std::string noteOnPhotos(const Model& a, const PairRunner& runner, const ImageView& fed) {
    const Recipe recipe = runner.recipeFor(a);
    return fmt::format("The photos were resized to {} by {}, and given as {} in {} order. {}", fed.width(),
                       fed.height(), phraseOf(familyOf(recipe.scaling)),
                       a.order.value == ChannelOrder::Bgr ? "BGR" : "RGB",
                       wantedRealValues(a).stated ? "A declares that scaling."
                                                  : "That is inferred from A; to be sure, give a tensor as the input.");
}

} // namespace

PairInputs PairInputs::ofBundledPhotos() {
    const std::vector<ImageView> photos = trialPhotos({});
    return {std::ssize(photos), [photos](Index number) {
                return PairInput{fmt::format("bundled photo {}", number + 1), photos[number], true};
            }};
}

ModelComparison compareModels(const Model& a, const Model& b, const PairInputs& inputs, const Control& control) {
    for (const Model* model : {&a, &b})
        if (!model->runner)
            reject("{}: bare weights cannot be run; give an ONNX or TFLite file, or a live module", model->name);
    const PairRunner runner(a, b, control.silent());
    AnswerAgreement agreement{inputs.count};
    const double shareOfAnswers = 1 - 1 / std::sqrt(inputs.count);
    std::optional<Index> firstDiffering;
    // The answer to a single input comes with its layers.
    for (Index number = 0; number < inputs.count && inputs.count > 1; ++number) {
        control.stage(0, shareOfAnswers).checkpoint(number, inputs.count);
        if (tally(agreement, runner.predict(runner.feedsOf(inputs.read(number)))) && !firstDiffering)
            firstDiffering = number;
    }

    const PairInput input = inputs.read(firstDiffering.value_or(0));
    const std::array<Feed, 2> feeds = runner.feedsOf(input);
    for (const Model* model : {&a, &b})
        model->runner->rest();
    const std::array<Activations, 2> runs = runner.forBoth([&](std::size_t side, const Model& model) {
        return Activations::ofRun(model.runner->runLayers(feeds[side].stored, control.silent()), feeds[side].real);
    });
    const std::array answers{runner.predictionOf(a, outputsIn(runs[0]), feeds[0]),
                             runner.predictionOf(b, outputsIn(runs[1]), feeds[1])};
    if (inputs.count == 1)
        tally(agreement, answers);
    agreement.shown = {
        .first = answers[0], .second = answers[1], .hasTwoInputs = true, .classNames = runner.classNames()};

    const ImageView fed = viewOf(feeds[0].real, a.runner->form().layout).item(0);
    ModelComparison comparison{.nameOfA = a.name,
                               .nameOfB = b.name,
                               .proportions = static_cast<double>(fed.width()) / static_cast<double>(fed.height()),
                               .answers = agreement,
                               .image = fed,
                               .inputName = input.name};
    if (input.isPhoto)
        comparison.notes.push_back(noteOnPhotos(a, runner, fed));
    else if (const std::optional<std::string> note = noteOnFitting(input.image, a, feeds[0]))
        comparison.notes.push_back(*note);
    if (const std::optional<std::string> note = noteOnFitting(fed, b, feeds[1]))
        comparison.notes.push_back(*note);
    compareLayers(comparison, runs[0], runs[1], control.stage((1 + shareOfAnswers) / 2, 1));
    for (const std::size_t side : {0, 1})
        if (const std::optional<InputFile>& file = runs[side].file)
            naming(side == 0 ? a.name : b.name, [&] { file->requireUndisturbed(); });
    return comparison;
}

} // namespace ti
