#pragma once

#include "core/meaning/targets/box_format.hpp"
#include "core/ops/op.hpp"

#include <functional>

namespace ti::op {

/// What the operations on boxes share. Each makes a row's four numbers anew from the four that it had.

/// In C order. Rejects a tensor whose last axis is not of 4.
[[nodiscard]] std::vector<BoxNumbers> boxRowsOf(const Tensor& tensor);
/// The number below 0 that fills some rows, if any does.
[[nodiscard]] std::optional<double> negativePaddingIn(std::span<const BoxNumbers> rows);

/// As float32. Rejects a tensor whose last axis is not of 4.
[[nodiscard]] Tensor withBoxesMapped(const Tensor& tensor, const std::function<BoxNumbers(const BoxNumbers&)>& map);

/// Four expressions in the old numbers, which go by the names in `was`.
struct BoxFormulas {
    std::array<std::string, 4> was;
    std::array<std::string, 4> now;
    std::optional<double> padding; ///< The number that fills the rows which are to stay.

    [[nodiscard]] std::string python(const Python& language) const;
    [[nodiscard]] std::string openCv() const;
};

/// What people call the numbers: x1, y1, x2 and y2 for corners.
[[nodiscard]] std::array<std::string, 4> namesOfNumbers(BoxForm form);

} // namespace ti::op
