#include "core/meaning/detections/score_codings.hpp"

#include "core/meaning/detections/detections.hpp"
#include "core/meaning/kinds/kind_guess.hpp"
#include "core/stats/median.hpp"

namespace ti {
namespace {

ClassScore highestOf(std::span<const double> row) {
    const auto highest = std::ranges::max_element(row);
    return {highest - row.begin(), *highest};
}

using RowMeasure = std::function<double(std::span<const double>)>;

std::vector<double> measuresOfSomeRows(const Matrix& scores, const RowMeasure& measure) {
    const Matrix sample = scores.someRows();
    std::vector<double> row(sample.columns());
    std::vector<double> measures;
    for (Index number = 0; number < sample.rows(); ++number) {
        sample.readRow(number, row);
        measures.push_back(measure(row));
    }
    return measures;
}

double typicalOfRows(const Matrix& scores, const RowMeasure& measure) {
    return medianOf(measuresOfSomeRows(scores, measure));
}

/// Most of a detector's rows show no object, unless its input is far off.
std::optional<ScoreDecoder> ifMostlyBackground(const ScoreDecoder& decoder, const HeadParts& parts, bool mayBeFlooded) {
    const double typical =
        typicalOfRows(parts.scores, [&](std::span<const double> row) { return decoder.decode(row).score; });
    return typical < kUsualScore || (mayBeFlooded && std::isfinite(typical)) ? std::optional(decoder) : std::nullopt;
}

bool holdsProbabilities(const HeadParts& parts) {
    return areFromZeroToOne(parts.scores.someRows().tensor.values());
}

} // namespace

std::optional<ScoreDecoder> objectnessAndClasses(const HeadParts& parts, const HeadContext& context) {
    // Where there is no object, a head with objectness still favours some class. One without gives all nearly 0.
    constexpr double kLeastFavoured = 0.02;
    const Index classes = parts.scores.columns() - 1;
    const auto bestClass = [](std::span<const double> row) { return highestOf(row.subspan(1)).score; };
    if (classes < 1)
        return std::nullopt;
    // Heads without objectness store an anchor in each column. On wrong input, many of their anchors have high scores.
    const bool isStoredByColumns = std::abs(parts.scores.tensor.strides[0]) < std::abs(parts.scores.tensor.strides[1]);
    const std::vector<double> favoured = measuresOfSomeRows(parts.scores, bestClass);
    const auto favouring = std::ranges::count_if(favoured, [](double score) { return score > kLeastFavoured; });
    if (static_cast<double>(favouring) <= (isStoredByColumns ? 0.95 : 0.5) * static_cast<double>(favoured.size()))
        return std::nullopt;
    const auto decode = [](std::span<const double> row) {
        const ClassScore best = highestOf(row.subspan(1));
        return ClassScore{best.id, best.score * row[0]};
    };
    return ifMostlyBackground({.decode = decode, .classes = classes, .startsWithObjectness = true}, parts,
                              context.areOutputs);
}

std::optional<ScoreDecoder> scoreForEachClass(const HeadParts& parts, const HeadContext& context) {
    if (!holdsProbabilities(parts))
        return std::nullopt;
    const bool isDense = parts.boxes.tensor.bytes.data() == parts.scores.tensor.bytes.data();
    return ifMostlyBackground({highestOf, parts.scores.columns()}, parts, context.areOutputs && isDense);
}

std::optional<ScoreDecoder> backgroundFirst(const HeadParts& parts, const HeadContext& context) {
    const Index columns = parts.scores.columns();
    if (columns < 2 || !areProbabilities(parts.scores.someRows().tensor.values(), columns))
        return std::nullopt;
    const auto decode = [](std::span<const double> row) {
        const ClassScore best = highestOf(row.subspan(1));
        return ClassScore{best.id + 1, best.score};
    };
    return ifMostlyBackground({decode, columns - 1, true, 1}, parts, context.areOutputs);
}

std::optional<ScoreDecoder> logitsWithNoObject(const HeadParts& parts, const HeadContext& /*context*/) {
    const auto leadOfLast = [](std::span<const double> row) {
        return row.back() - highestOf(row.first(row.size() - 1)).score;
    };
    const auto last = [](std::span<const double> row) { return row.back(); };
    if (parts.scores.columns() < 2 || holdsProbabilities(parts))
        return std::nullopt;
    if (!(typicalOfRows(parts.scores, leadOfLast) > 0 && typicalOfRows(parts.scores, last) > 0))
        return std::nullopt;
    const auto decode = [](std::span<const double> row) {
        const ClassScore best = highestOf(row.first(row.size() - 1));
        double total = 0;
        for (const double logit : row)
            total += std::exp(logit - best.score);
        return ClassScore{best.id, 1 / total};
    };
    return ScoreDecoder{decode, parts.scores.columns() - 1, true};
}

std::optional<ScoreDecoder> logitForEachClass(const HeadParts& parts, const HeadContext& /*context*/) {
    const auto decode = [](std::span<const double> row) {
        const ClassScore best = highestOf(row);
        return ClassScore{best.id, 1 / (1 + std::exp(-best.score))};
    };
    return ifMostlyBackground({decode, parts.scores.columns()}, parts, false);
}

std::optional<ScoreDecoder> scoreAndId(const HeadParts& parts, const HeadContext& context) {
    const std::vector<double> scores = parts.scores.column(0);
    const auto isScoreOrPadding = [](double score) { return (score >= 0 && score <= 1) || score == -1; };
    if (!std::ranges::all_of(scores, isScoreOrPadding) || !areWhole(parts.ids.value().column(0)))
        return std::nullopt;
    // A column of only 0 and 1 is a flag or a class id, as in a table of labels.
    if (areWhole(scores) && !(context.areOutputs && std::ranges::count(scores, 1) == 0))
        return std::nullopt;
    return ScoreDecoder{highestOf};
}

} // namespace ti
