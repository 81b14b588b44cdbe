#include "core/meaning/kinds/kind_guess.hpp"

#include "core/meaning/label_map.hpp"
#include "core/meaning/texture.hpp"

#include <numeric>

namespace ti {
namespace {

/// Enough of a table's first rows to tell what it holds.
std::vector<double> firstValuesOf(const Tensor& table) {
    constexpr Index kMostValues = 1 << 15;
    if (table.rank() == 0)
        return table.values();
    const Index perRow = table.size() / table.shape[0];
    return perRow > kMostValues ? std::vector<double>{}
                                : table.rows(0, std::min(table.shape[0], kMostValues / perRow)).values();
}

/// Recognizes unnamed boxes by rows of (x1, y1, x2, y2) with x2 > x1 and y2 > y1, which other data seldom has.
bool looksLikeBoxes(const Tensor& table, std::span<const double> values) {
    constexpr Index kFewestRows = 3;
    if (table.rank() != 2 || table.shape[1] != 4 || table.shape[0] < kFewestRows || table.dtype() == DType::UInt8)
        return false;
    // Numbers that simply count up would pass the test of each row too, so sorted values are refused at the end.
    for (std::size_t at = 0; at < values.size(); at += 4)
        if (!(values[at] >= 0 && values[at + 1] >= 0 && values[at + 2] > values[at] && values[at + 3] > values[at + 1]))
            return false;
    return !std::ranges::is_sorted(values);
}

bool looksLikeClassIds(const Tensor& table, std::span<const double> values, const Clues& clues) {
    const bool column = table.rank() <= 1 || (table.rank() == 2 && table.shape[1] == 1);
    if (!column || values.empty() || !areWhole(values))
        return false;
    const bool idType = !isFloat(table.dtype()) && sizeOf(table.dtype()) >= 4;
    return clues.namesClasses() || (idType && clues.isUnnamed());
}

bool looksLikeScores(const InterpretedTensor& plain, std::span<const double> values, const Clues& clues) {
    // The widths of embeddings and weights are multiples of this, and numbers of classes seldom are.
    constexpr Index kLayerWidthStep = 32;
    // Noise has a roughness of 1, and a spectrogram or an image has under 0.75.
    constexpr double kUnrelated = 0.8;
    const Tensor& table = plain.tensor;
    if (!isFloat(table.dtype()) || table.rank() == 0 || table.rank() > 2 || table.shape.back() < 2 || values.empty())
        return false;
    // Quantized probabilities do not add up to 1, but a user gives class names only for scores.
    const bool isRowWithNames = plain.choices.classNames && table.size() == table.shape.back();
    if (isRowWithNames || clues.isCalled({"logit", "prob", "probabilitie", "prediction", "pred"}) ||
        areProbabilities(values, table.shape.back()))
        return table.rank() == 1 || table.shape[0] < kSmallestImage || roughnessOf(plain.images()) > kUnrelated / 2;
    // Weights are far smaller than logits.
    constexpr double kLeastLogit = 1;
    const bool hasGenericName = clues.isUnnamed() || clues.isCalled({"output", "out", "score"});
    const bool hasClassCountWidth = table.shape.back() % kLayerWidthStep != 0 &&
                                    table.shape.back() > kMostColourChannels &&
                                    (table.rank() == 1 || table.shape[0] != table.shape[1]);
    const auto [least, most] = std::ranges::minmax(values);
    return hasGenericName && hasClassCountWidth && least < 0 && most > kLeastLogit &&
           roughnessOf(plain.images()) > kUnrelated;
}

} // namespace

bool areWhole(std::span<const double> values) {
    return std::ranges::all_of(values,
                               [](double value) { return value == std::round(value) && std::abs(value) < kLargestId; });
}

bool areProbabilities(std::span<const double> values, Index length) {
    constexpr double kRounding = 0.01;                  // The rounding error of float16.
    if (length < 1 || std::ssize(values) % length != 0) // The values may be only the start of a long row.
        return false;
    for (Index first = 0; first < std::ssize(values); first += length) {
        const std::span<const double> row = values.subspan(first, length);
        if (std::ranges::min(row) < 0 || !(std::abs(std::accumulate(row.begin(), row.end(), 0.0) - 1) < kRounding))
            return false;
    }
    return !values.empty();
}

std::optional<Kind> guessTable(const InterpretedTensor& plain, const Clues& clues) {
    const Tensor& table = plain.tensor;
    const Index last = table.rank() == 0 ? 1 : table.shape.back();
    if (clues.namesBoxes() && last == 4 && table.rank() <= 3)
        return Kind::Boxes;
    if (clues.namesKeypoints() && (last == 2 || last == 3) && table.rank() >= 2)
        return Kind::Keypoints;
    if (table.rank() > 2)
        return std::nullopt;
    const std::vector<double> values = firstValuesOf(table);
    if (looksLikeClassIds(table, values, clues))
        return Kind::ClassIds;
    if (looksLikeScores(plain, values, clues))
        return Kind::Scores;
    if (clues.isUnnamed() && looksLikeBoxes(table, values))
        return Kind::Boxes;
    // Some datasets have 8-bit images as small as 8 by 8.
    const Index narrowest = sizeOf(table.dtype()) == 1 ? kSmallestImage / 2 : kSmallestImage;
    const bool narrow = table.rank() < 2 || std::ranges::min(table.shape) < narrowest;
    return narrow || clues.isCalled({"id", "token"}) ? std::optional(Kind::Other) : std::nullopt;
}

} // namespace ti
