#include "core/meaning/detections/heads.hpp"

#include "core/io/quantization.hpp"
#include "core/meaning/detections/score_codings.hpp"
#include "core/platform/parallel.hpp"

namespace ti {
namespace {

struct Head {
    std::string_view title;
    std::optional<HeadParts> (*split)(HeadOutputs);
    std::optional<BoxDecoder> (*boxes)(const HeadParts&, const HeadContext&);
    std::optional<ScoreDecoder> (*scores)(const HeadParts&, const HeadContext&);
    Family usualInput = Family::Unknown; ///< What the head's makers feed it.
};

/// The first head whose three tests all hold is taken.
constexpr std::array kHeads{
    Head{"YOLOv5's rows", boxesThenScores, centresOnGrids, objectnessAndClasses},
    Head{"YOLOv8's columns", boxesThenScores, centresOnGrids, scoreForEachClass, Family::Unit},
    Head{"a table of boxes, scores and classes", table<6, 0, 4, 5>, cornersXy, scoreAndId},
    Head{"YOLOX's grid", boxesThenScores, offsetsOnGrids, objectnessAndClasses, Family::Pixels},
    Head{"YOLOv7's end-to-end table", table<7, 1, 6, 5>, cornersXy, scoreAndId},
    Head{"Caffe's and OpenVINO's table", table<7, 3, 2, 1>, cornersXy, scoreAndId},
    Head{"PaddleDetection's table", table<6, 2, 1, 0>, cornersXy, scoreAndId},
    Head{"TFLite's boxes, classes and scores", countedUnitBoxes, cornersYx, scoreAndId},
    Head{"boxes, scores and labels", boxesScoresAndIds, cornersXy, scoreAndId},
    Head{"SSD's scores and boxes", boxesBesideScores, cornersXy, backgroundFirst},
    Head{"boxes with a score for each class", boxesBesideScores, cornersXy, scoreForEachClass},
    Head{"DETR's logits and boxes", boxesBesideScores, unitCentres, logitsWithNoObject},
    Head{"RT-DETR's logits and boxes", boxesBesideScores, unitCentres, logitForEachClass},
};

struct HeadReader {
    const Head* head;
    HeadParts example;
    BoxDecoder boxes;
    ScoreDecoder scores;
};

std::optional<HeadReader> recognize(HeadOutputs outputs, const HeadContext& context) {
    for (const Head& head : kHeads) {
        const std::optional<HeadParts> parts = head.split(outputs);
        const std::optional<ScoreDecoder> scores = parts ? head.scores(*parts, context) : std::nullopt;
        if (const std::optional<BoxDecoder> boxes = scores ? head.boxes(*parts, context) : std::nullopt)
            return HeadReader{&head, *parts, *boxes, *scores};
    }
    return std::nullopt;
}

/// Each item's part of the outputs. An output of rank 3 has a batch axis.
std::vector<std::vector<Tensor>> splitIntoItems(std::vector<Tensor> outputs) {
    for (Tensor& output : outputs) {
        if (output.quantization)
            output = dequantized(output);
        while (output.rank() > 3 && output.shape[0] == 1)
            output = output.row(0);
    }
    const auto batched = std::ranges::find(outputs, 3, &Tensor::rank);
    const bool hasTableOfRank2 =
        std::ranges::any_of(outputs, [](const Tensor& one) { return one.rank() == 2 && one.shape[1] == 4; });
    // The masks of torchvision's instances have rank 3 too.
    if (batched == outputs.end() || (hasTableOfRank2 && batched->shape[2] > 4))
        return {outputs};
    std::vector<std::vector<Tensor>> items(batched->size() > 0 ? batched->shape[0]
                                                               : std::min<Index>(batched->shape[0], 1));
    for (const Tensor& output : outputs)
        for (Index item = 0; item < std::ssize(items) && output.rank() > 0 && output.shape[0] == batched->shape[0];
             ++item)
            items[item].push_back(output.row(item));
    return items;
}

struct ItemCandidates {
    std::vector<Detection> best;
    double bestScore = 0;
    Index busyRows = 0;
};

ItemCandidates candidatesIn(const HeadParts& parts, const HeadReader& reader) {
    // Input that is far off can give a box at every anchor, and suppression takes quadratic time.
    constexpr std::size_t kMostCandidates = 3000;
    const std::vector<double> objectness =
        reader.scores.startsWithObjectness ? parts.scores.column(0) : std::vector<double>();
    const std::vector<double> ids = parts.ids ? parts.ids->column(0) : std::vector<double>();
    ItemCandidates found;
    std::vector<double> scores(parts.scores.columns());
    BoxNumbers numbers;
    for (Index row = 0; row < parts.boxes.rows(); ++row) {
        if (!objectness.empty() && objectness[row] < std::min(kLowestScore, found.bestScore))
            continue;
        parts.scores.readRow(row, scores);
        const ClassScore best = reader.scores.decode(scores);
        found.bestScore = std::max(found.bestScore, best.score);
        if (!(best.score >= kLowestScore))
            continue;
        parts.boxes.readRow(row, numbers);
        const Corners box = reader.boxes.decode(row, numbers);
        if (!std::isfinite(box.width() + box.height()))
            continue;
        found.busyRows += best.score >= kUsualScore ? 1 : 0;
        found.best.push_back({box, best.score, ids.empty() ? best.id : std::llround(ids[row])});
    }
    std::ranges::stable_sort(found.best, std::greater(), &Detection::score);
    found.best.resize(std::min(found.best.size(), kMostCandidates));
    return found;
}

bool runFromZeroToOne(const std::vector<ItemCandidates>& items) {
    double furthest = 0;
    for (const ItemCandidates& item : items)
        for (const Detection& candidate : item.best)
            furthest = std::max(furthest, candidate.box.right);
    return furthest > 0 && furthest <= kLargestUnitCoordinate;
}

Detections decode(const std::vector<std::vector<Tensor>>& items, const HeadReader& reader, const HeadContext& context) {
    const HeadParts& first = reader.example;
    std::vector<ItemCandidates> candidates(items.size());
    parallelFor(std::ssize(items), {}, [&](Index item) {
        const std::optional<HeadParts> parts = reader.head->split(items[item]);
        // NaN among an item's scores hides how many there are. It then gets no detections, and the finding
        // `non-finite`.
        if (parts && parts->scores.columns() == first.scores.columns())
            candidates[item] = candidatesIn(*parts, reader);
    });
    const bool isNormalized = !reader.boxes.input && runFromZeroToOne(candidates);
    const Sides factors = isNormalized ? context.input.value_or(Sides{}) : Sides{};
    Detections detections{.head = reader.head->title,
                          .usualInput = reader.head->usualInput,
                          .items = std::vector<std::vector<Detection>>(items.size()),
                          .rows = first.boxes.rows(),
                          .hasRowForEachAnchor = reader.boxes.hasRowForEachAnchor,
                          .classes = reader.scores.classes,
                          .hasBackground = reader.scores.hasBackground,
                          .firstId = reader.scores.firstId,
                          .isNormalized = isNormalized && !context.input,
                          .input = context.input ? context.input : reader.boxes.input};
    parallelFor(std::ssize(items), {}, [&](Index item) {
        for (Detection& candidate : candidates[item].best)
            candidate.box = scaledBox(candidate.box, factors.width, factors.height);
        detections.items[item] = suppressed(candidates[item].best);
    });
    for (Index item = 0; first.ids && item < std::ssize(items); ++item)
        detections.duplicates =
            detections.duplicates.value_or(0) + candidates[item].busyRows - std::ssize(detections.of(item));
    detections.bestScore = std::ranges::max(candidates, {}, &ItemCandidates::bestScore).bestScore;
    detections.busyShare =
        static_cast<double>(candidates[0].busyRows) / static_cast<double>(std::max<Index>(detections.rows, 1));
    detections.candidates = std::move(candidates[0].best);
    return detections;
}

std::optional<Detections> decodeAsStored(const std::vector<Tensor>& outputs, const HeadContext& context) {
    const std::vector<std::vector<Tensor>> items = splitIntoItems(outputs);
    // The table of an image with no objects is all zeros, and shows no head.
    constexpr std::size_t kMostItemsTried = 4;
    for (const std::vector<Tensor>& item : std::span(items).first(std::min(items.size(), kMostItemsTried)))
        if (const std::optional<HeadReader> reader = recognize(item, context))
            return decode(items, *reader, context);
    return std::nullopt;
}

} // namespace

Tensor withLastSizesExchanged(const Tensor& tensor) {
    Shape shape = tensor.shape;
    std::swap(shape[shape.size() - 2], shape.back());
    return tensor.holding(tensor.contiguous().bytes, tensor.encoding, shape);
}

DetectionsPtr decodeDetections(const std::vector<Tensor>& outputs, const HeadContext& context) {
    if (std::optional<Detections> detections = decodeAsStored(outputs, context))
        return std::make_shared<const Detections>(std::move(*detections));
    if (outputs.size() != 1 || outputs[0].rank() < 2 || !outputs[0].isInCOrder())
        return nullptr;
    // Only the anchors' order proves that the other shape is the true one.
    std::optional<Detections> detections = decodeAsStored({withLastSizesExchanged(outputs[0])}, {context.input});
    if (!detections || !detections->hasRowForEachAnchor)
        return nullptr;
    detections->isReshaped = true;
    return std::make_shared<const Detections>(std::move(*detections));
}

} // namespace ti
