#pragma once

#include "core/meaning/targets/box_format.hpp"
#include "core/ops/op.hpp"

#include <functional>

namespace ti::op {

/// What the operations on boxes share. Each computes a box's four new numbers from its four old ones.

/// The boxes in C order. Rejects a tensor whose last axis is not of size 4.
[[nodiscard]] std::vector<BoxNumbers> boxRowsOf(const Tensor& tensor);

/// The result is float32. Rejects a tensor whose last axis is not of size 4.
[[nodiscard]] Tensor withBoxesMapped(const Tensor& tensor, const std::function<BoxNumbers(const BoxNumbers&)>& map);

/// The code for a new box: four expressions in the variables that hold the old numbers.
struct BoxFormulas {
    std::array<std::string, 4> variables;
    std::array<std::string, 4> expressions;
    std::optional<double> padding; ///< Rows filled with this number are padding, and are left unchanged.

    [[nodiscard]] std::string python(const Python& language) const;
    [[nodiscard]] std::string openCv() const;
};

/// What people call the numbers: x1, y1, x2 and y2 for corners.
[[nodiscard]] std::array<std::string, 4> namesOfNumbers(BoxForm form);

} // namespace ti::op
