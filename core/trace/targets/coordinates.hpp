#pragma once

#include "core/tensor/tensor.hpp"
#include "core/trace/targets/motion.hpp"

/// The ways in which a table of numbers may hold boxes or keypoints. A keypoint is treated as a box of no size.
namespace ti {

struct TableReading {
    Index rowLength = 4;
    Index column = 0;            ///< Of the first coordinate.
    std::optional<BoxForm> form; ///< Nothing for keypoints.
    bool isYFirst = false;
    Motion toPixels;
    bool isNormalized = false;

    /// In pixels, without the rows that are padding, hidden or not finite. Crossed corners stay crossed.
    [[nodiscard]] std::vector<Corners> shapesIn(const Tensor& table) const;
};

[[nodiscard]] bool isShapeOfBoxes(const Shape& shape);

/// Every column and format, in pixels and from 0 to 1, the commonest first.
[[nodiscard]] std::vector<TableReading> plainReadingsOf(const Shape& table, Sides image);
/// The same in the units that models are often trained on: the cells of a feature map, -1 to 1 and so on.
[[nodiscard]] std::vector<TableReading> encodedReadingsOf(const Shape& table, Sides image);

/// Whether nearly all the shapes are well formed and inside the image.
[[nodiscard]] bool lieIn(Sides image, const std::vector<Corners>& shapes, bool areBoxes);

} // namespace ti
