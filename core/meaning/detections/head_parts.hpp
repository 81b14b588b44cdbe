#pragma once

#include "core/meaning/targets/box_format.hpp"
#include "core/tensor/tensor.hpp"

/// The ways in which a detector's outputs for one image are split into boxes, scores and class ids.
namespace ti {

/// A tensor of rank 2, with a row for each box.
struct Matrix {
    Tensor tensor;

    [[nodiscard]] Index rows() const { return tensor.shape[0]; }
    [[nodiscard]] Index columns() const { return tensor.shape[1]; }
    [[nodiscard]] Matrix transposed() const;
    [[nodiscard]] Matrix columnsFrom(Index first, Index count) const;
    /// A few hundred rows, evenly spaced, or all if there are fewer.
    [[nodiscard]] Matrix someRows() const;
    [[nodiscard]] std::vector<double> column(Index number) const;
    void readRow(Index number, std::span<double> values) const;
};

struct HeadParts {
    Matrix boxes;
    Matrix scores;
    std::optional<Matrix> ids;
};

using HeadOutputs = std::span<const Tensor>;

/// One output whose long axis counts anchors, each with a box and then its scores. Masks or keypoints may follow.
[[nodiscard]] std::optional<HeadParts> boxesThenScores(HeadOutputs outputs);
/// One output of boxes and one of scores for each class.
[[nodiscard]] std::optional<HeadParts> boxesBesideScores(HeadOutputs outputs);
/// Boxes, a score for each and a class id for each. The score may be a fifth column of the boxes.
[[nodiscard]] std::optional<HeadParts> boxesScoresAndIds(HeadOutputs outputs);
/// The same, with a further output that counts the boxes, which run from 0 to 1.
[[nodiscard]] std::optional<HeadParts> countedUnitBoxes(HeadOutputs outputs);
[[nodiscard]] std::optional<HeadParts> tableWithColumns(HeadOutputs outputs, Index width, Index boxAt, Index scoreAt,
                                                        Index idAt);

/// One table of this width, whose box, score and class id start at these columns.
template <Index Width, Index BoxAt, Index ScoreAt, Index IdAt>
[[nodiscard]] std::optional<HeadParts> table(HeadOutputs outputs) {
    return tableWithColumns(outputs, Width, BoxAt, ScoreAt, IdAt);
}

/// Whether all values lie from 0 to 1, as far as quantized probabilities do.
[[nodiscard]] bool areFromZeroToOne(std::span<const double> values);

} // namespace ti
