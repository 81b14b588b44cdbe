#include "core/model/run/prediction.hpp"

#include "core/meaning/detections/heads.hpp"
#include "core/meaning/kinds/kind_guess.hpp"
#include "core/model/run/runner.hpp"

#include <numeric>

namespace ti {
namespace {

/// The top classes with their probabilities. Scores outside 0..1 are taken to be logits, and go through a softmax.
TopClasses classesIn(const Tensor& scores) {
    std::vector<double> values = scores.values();
    if (!std::ranges::all_of(values, [](double value) { return std::isfinite(value); }))
        return {};
    const auto [lowest, highest] = std::ranges::minmax(values);
    if (lowest < 0 || highest > 1) {
        for (double& value : values)
            value = std::exp(value - highest);
        const double total = std::accumulate(values.begin(), values.end(), 0.0);
        for (double& value : values)
            value /= total;
    }
    return topClassesOf(Tensor::ofFloats({values.begin(), values.end()}, {std::ssize(values)})).front();
}

/// Class scores add up to 1, or are as many as the classes of a well-known dataset.
bool areScoresOfClasses(const Tensor& list) {
    constexpr std::array<Index, 9> kClassCounts{2, 10, 100, 365, 1000, 1001, 11221, 21841, 21843};
    constexpr double kRounding = 0.02;
    const std::vector<double> values = list.values();
    return std::ranges::count(kClassCounts, list.size()) > 0 ||
           (std::ranges::min(values) >= 0 &&
            std::abs(std::accumulate(values.begin(), values.end(), 0.0) - 1) < kRounding);
}

/// The output's first item as an image, if it has the input's proportions.
std::optional<ImageView> mapIn(const Tensor& output, const Form& input) {
    // A segmentation has at least an eighth of the input's size. Anything coarser is a backbone's feature map.
    constexpr Index kCoarsest = 8;
    constexpr double kSameProportions = 0.05;
    if (output.rank() != 3 && output.rank() != 4)
        return std::nullopt;
    const Index height = input.sizeOf(AxisRole::Height);
    const double proportions = static_cast<double>(input.sizeOf(AxisRole::Width)) / static_cast<double>(height);
    for (const Layout layout : layoutsOfRank(output.rank())) {
        const ImageView view = viewOf(output, layout);
        const double own = static_cast<double>(view.width()) / static_cast<double>(view.height());
        if (view.height() * kCoarsest >= height && std::abs(own / proportions - 1) < kSameProportions)
            return view.item(0);
    }
    return std::nullopt;
}

/// Tells the probabilities of three classes from the colours of an image, by some pixels on the diagonal.
bool addsUpToOne(const ImageView& map) {
    constexpr Index kPixels = 16;
    std::vector<double> values;
    for (Index pixel = 0; pixel < kPixels; ++pixel)
        for (Index c = 0; c < map.channels(); ++c)
            values.push_back(map.at(c, pixel * map.height() / kPixels, pixel * map.width() / kPixels));
    return areProbabilities(values, map.channels());
}

Tensor bestClassesOf(const ImageView& scores) {
    std::vector<float> best(scores.pixels(), -std::numeric_limits<float>::infinity());
    std::vector<float> ids(scores.pixels());
    std::vector<float> row(scores.width());
    for (Index c = 0; c < scores.channels(); ++c) {
        for (Index y = 0; y < scores.height(); ++y) {
            scores.readRow(c, y, 0, row);
            for (Index at = y * scores.width(); const float score : row) {
                ids[at] = score > best[at] ? static_cast<float>(c) : ids[at];
                best[at] = std::max(best[at], score);
                ++at;
            }
        }
    }
    return Tensor::ofFloats(std::move(ids), {1, scores.height(), scores.width()});
}

std::optional<double> shareOfOtherIds(const Tensor& a, const Tensor& b) {
    if (a.shape != b.shape)
        return std::nullopt;
    const std::vector<double> ids = a.values();
    const double others =
        std::inner_product(ids.begin(), ids.end(), b.values().begin(), 0.0, std::plus(), std::not_equal_to());
    return others / static_cast<double>(ids.size());
}

/// The largest relative L2 difference among the outputs. Nothing if their shapes differ.
std::optional<double> relativeDifference(const std::vector<Tensor>& a, const std::vector<Tensor>& b) {
    if (!std::ranges::equal(a, b, {}, &Tensor::shape, &Tensor::shape))
        return std::nullopt;
    double largest = 0;
    for (std::size_t at = 0; at < a.size(); ++at) {
        const std::vector<double> first = a[at].values();
        const std::vector<double> second = b[at].values();
        double difference = 0;
        double size = 0;
        for (std::size_t element = 0; element < first.size(); ++element) {
            difference += std::pow(first[element] - second[element], 2);
            size += std::max(std::pow(first[element], 2), std::pow(second[element], 2));
        }
        if (!std::isfinite(difference))
            return std::nullopt;
        largest = std::max(largest, size > 0 ? std::sqrt(difference / size) : 0);
    }
    return largest;
}

} // namespace

Prediction Prediction::of(std::vector<Tensor> outputs, const Tensor& input, const InputForm& form, bool hasNames) {
    const Form fed{input.shape, Axes::of(form.layout, input.shape)};
    const Sides sides{static_cast<double>(fed.sizeOf(AxisRole::Width)),
                      static_cast<double>(fed.sizeOf(AxisRole::Height))};
    Prediction prediction{
        .detections = decodeDetections(outputs, {sides, true}), .input = sides, .outputs = std::move(outputs)};
    if (prediction.detections)
        return prediction;
    if (prediction.outputs.empty() || prediction.outputs[0].size() == 0 || prediction.outputs[0].rank() == 0)
        return prediction;
    const Tensor& first = prediction.outputs[0];
    const Tensor item = first.rank() > 1 && first.shape[0] == fed.sizeOf(AxisRole::Batch) ? first.row(0) : first;
    if (item.size() > 1 && std::ranges::max(item.shape) == item.size()) {
        // From this length on, a vector that is not known to be scores is more likely an embedding, or 68 landmarks.
        constexpr Index kShortestEmbedding = 128;
        prediction.isClassifier = hasNames || areScoresOfClasses(item);
        if (prediction.isClassifier || item.size() < kShortestEmbedding)
            prediction.classes = classesIn(item);
    } else if (const std::optional<ImageView> map = mapIn(first, fed)) {
        const bool hasScores = map->channels() > 1 && (map->channels() != 3 || addsUpToOne(*map));
        prediction.map = hasScores ? bestClassesOf(*map) : tensorOf(*map);
        prediction.mapHoldsIds = hasScores || (map->channels() == 1 && areWhole(prediction.map->values()));
    }
    return prediction;
}

Prediction predictImage(const ImageView& values, const Model& model, bool hasNames, const Control& control) {
    const InputForm& form = model.runner->form();
    const Tensor input = form.holding(values);
    return Prediction::of(model.runner->run(input, Watched::Outputs, control), input, form, hasNames);
}

PredictionChange PredictionChange::between(const Prediction& a, const Prediction& b) {
    // About what another resize filter does to an output.
    constexpr double kNegligible = 0.01;
    if (a.detections && b.detections) {
        const DetectionMatches matches = DetectionMatches::between(*a.detections, *b.detections);
        return {.isSame = matches.areAllShared(), .matches = matches};
    }
    const bool haveIds = a.mapHoldsIds && b.mapHoldsIds;
    const std::optional<double> share =
        haveIds ? shareOfOtherIds(*a.map, *b.map) : relativeDifference(a.outputs, b.outputs);
    if (a.isClassifier && !a.classes.empty() && !b.classes.empty())
        return {a.classes[0].id == b.classes[0].id, share};
    return {share && *share < kNegligible, share};
}

} // namespace ti
