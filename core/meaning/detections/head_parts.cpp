#include "core/meaning/detections/head_parts.hpp"

#include "core/meaning/detections/detections.hpp"
#include "core/meaning/kinds/kind_guess.hpp"
#include "core/stats/median.hpp"

namespace ti {
namespace {

constexpr Index kBoxColumns = 4;

/// A vector becomes one column.
std::optional<Matrix> asMatrix(Tensor tensor) {
    if (tensor.rank() == 1) {
        tensor.shape.push_back(1);
        tensor.strides.push_back(0);
    }
    return tensor.rank() == 2 ? std::optional(Matrix{tensor}) : std::nullopt;
}

/// The first output that is a matrix and passes the test.
std::optional<Matrix> firstMatrix(HeadOutputs outputs, const std::function<bool(const Matrix&)>& suits) {
    for (const Tensor& output : outputs)
        if (std::optional<Matrix> matrix = asMatrix(output); matrix && suits(*matrix))
            return matrix;
    return std::nullopt;
}

bool isSameOutput(const Matrix& one, const Matrix& other) {
    return one.tensor.bytes.data() == other.tensor.bytes.data() && one.tensor.origin == other.tensor.origin &&
           one.tensor.shape == other.tensor.shape && one.tensor.dtype() == other.tensor.dtype();
}

/// Keypoints from 0 to 1 could pass for scores, but they lie near their box's centre.
bool startsKeypoints(const Matrix& rows, Index column) {
    constexpr double kNear = 0.1;
    const auto isNear = [&](Index own, Index ofCentre) {
        std::vector<double> distances = rows.column(own);
        std::ranges::transform(distances, rows.column(ofCentre), distances.begin(),
                               [](double a, double b) { return std::abs(a - b); });
        return medianOf(distances) < kNear;
    };
    return column > kBoxColumns && column + 1 < rows.columns() && isNear(column, 0) && isNear(column + 1, 1);
}

} // namespace

Matrix Matrix::transposed() const {
    Matrix result = *this;
    std::ranges::reverse(result.tensor.shape);
    std::ranges::reverse(result.tensor.strides);
    return result;
}

Matrix Matrix::columnsFrom(Index first, Index count) const {
    Matrix result = *this;
    result.tensor.origin += rows() > 0 ? first * tensor.strides[1] : 0;
    result.tensor.shape[1] = count;
    return result;
}

Matrix Matrix::someRows() const {
    constexpr Index kEnoughRows = 256;
    const Index step = std::max<Index>(rows() / kEnoughRows, 1);
    Matrix result = *this;
    result.tensor.shape[0] /= step;
    result.tensor.strides[0] *= step;
    return result;
}

std::vector<double> Matrix::column(Index number) const {
    std::vector<double> values(rows());
    if (!values.empty())
        readElements(tensor.encoding, tensor.first() + number * tensor.strides[1], tensor.strides[0], values);
    return values;
}

void Matrix::readRow(Index number, std::span<double> values) const {
    readElements(tensor.encoding, tensor.first() + number * tensor.strides[0], tensor.strides[1], values);
}

bool areFromZeroToOne(std::span<const double> values) {
    constexpr double kQuantizationError = 0.03;
    return std::ranges::all_of(
        values, [](double value) { return value > -kQuantizationError && value < 1 + kQuantizationError; });
}

std::optional<HeadParts> boxesThenScores(HeadOutputs outputs) {
    static constexpr Index kFewestAnchors = 100;
    constexpr Index kLeastElongation = 3;
    std::optional<Matrix> all = firstMatrix(outputs, [](const Matrix& matrix) {
        const auto [shorter, longer] = std::ranges::minmax(matrix.tensor.shape);
        return isFloat(matrix.tensor.dtype()) && shorter > kBoxColumns &&
               longer >= std::max(kFewestAnchors, kLeastElongation * shorter);
    });
    if (!all)
        return std::nullopt;
    if (all->rows() < all->columns())
        all = all->transposed();
    const Matrix sample = all->someRows();
    Index end = kBoxColumns;
    while (end < all->columns() && areFromZeroToOne(sample.column(end)) && !startsKeypoints(sample, end))
        ++end;
    // A single further column is the angle of a rotated box, without which the box would be wrong.
    if (end == kBoxColumns || all->columns() - end == 1)
        return std::nullopt;
    return HeadParts{all->columnsFrom(0, kBoxColumns), all->columnsFrom(kBoxColumns, end - kBoxColumns)};
}

std::optional<HeadParts> boxesBesideScores(HeadOutputs outputs) {
    constexpr Index kFewestQueries = 20;
    const std::optional<Matrix> boxes = firstMatrix(outputs, [](const Matrix& matrix) {
        return matrix.columns() == kBoxColumns && matrix.rows() >= kFewestQueries;
    });
    // A head with an output for each level has only some of its anchors in each.
    const auto isOtherLevel = [&](const Matrix& matrix) {
        return matrix.columns() == kBoxColumns && matrix.rows() != boxes->rows();
    };
    if (!boxes || firstMatrix(outputs, isOtherLevel))
        return std::nullopt;
    const std::optional<Matrix> scores = firstMatrix(outputs, [&](const Matrix& matrix) {
        const bool hasAxisOfBoxes = matrix.rows() == boxes->rows() || matrix.columns() == boxes->rows();
        return hasAxisOfBoxes && matrix.tensor.size() > 0 && isFloat(matrix.tensor.dtype()) &&
               !isSameOutput(matrix, *boxes);
    });
    if (!scores)
        return std::nullopt;
    return HeadParts{*boxes, scores->rows() == boxes->rows() ? *scores : scores->transposed()};
}

std::optional<HeadParts> boxesScoresAndIds(HeadOutputs outputs) {
    const std::optional<Matrix> boxes = firstMatrix(outputs, [](const Matrix& matrix) {
        return matrix.columns() == kBoxColumns || matrix.columns() == kBoxColumns + 1;
    });
    if (!boxes)
        return std::nullopt;
    const auto hasOneForEachBox = [&](const Matrix& matrix) { return matrix.tensor.shape == Shape{boxes->rows(), 1}; };
    const std::optional<Matrix> ids = firstMatrix(outputs, [&](const Matrix& matrix) {
        return hasOneForEachBox(matrix) && areWhole(matrix.column(0)) &&
               (matrix.rows() > 0 || !isFloat(matrix.tensor.dtype()));
    });
    if (!ids)
        return std::nullopt;
    if (boxes->columns() > kBoxColumns)
        return HeadParts{boxes->columnsFrom(0, kBoxColumns), boxes->columnsFrom(kBoxColumns, 1), ids};
    const std::optional<Matrix> scores = firstMatrix(outputs, [&](const Matrix& matrix) {
        return hasOneForEachBox(matrix) && isFloat(matrix.tensor.dtype()) && !isSameOutput(matrix, *ids);
    });
    return scores ? std::optional(HeadParts{*boxes, *scores, ids}) : std::nullopt;
}

std::optional<HeadParts> countedUnitBoxes(HeadOutputs outputs) {
    const auto count = std::ranges::find(outputs, 0, &Tensor::rank);
    if (count == outputs.end() || !(count->values()[0] >= 0))
        return std::nullopt;
    // The rows beyond the count hold whatever was in memory. With none counted, they still have to tell the outputs
    // apart.
    const double rows = count->values()[0];
    std::vector<Tensor> written(outputs.begin(), outputs.end());
    for (Tensor& output : written)
        if (output.rank() > 0 && rows > 0 && rows < static_cast<double>(output.shape[0]))
            output.shape[0] = static_cast<Index>(rows);
    std::optional<HeadParts> parts = boxesScoresAndIds(written);
    if (!parts || rows > static_cast<double>(parts->boxes.rows()))
        return std::nullopt;
    for (Matrix* part : {&parts->boxes, &parts->scores, &parts->ids.value()})
        part->tensor.shape[0] = static_cast<Index>(rows);
    const auto isInPixels = [](double corner) { return corner > kLargestUnitCoordinate; };
    return std::ranges::any_of(parts->boxes.column(2), isInPixels) ? std::nullopt : parts;
}

std::optional<HeadParts> tableWithColumns(HeadOutputs outputs, Index width, Index boxAt, Index scoreAt, Index idAt) {
    const std::optional<Matrix> all = firstMatrix(
        outputs, [&](const Matrix& matrix) { return matrix.columns() == width && isFloat(matrix.tensor.dtype()); });
    if (!all)
        return std::nullopt;
    return HeadParts{all->columnsFrom(boxAt, kBoxColumns), all->columnsFrom(scoreAt, 1), all->columnsFrom(idAt, 1)};
}

} // namespace ti
