#pragma once

#include "core/meaning/recipes/scaling.hpp"
#include "core/ops/codegen/dialect.hpp"

/// The pieces of C++ from which an operation makes its code. OpenCV has few functions for blobs of any rank, so
/// most operations view the blob as a matrix, or loop over it.
namespace ti::opencv {

constexpr std::string_view kShape = "std::vector<int>(x.size.p, x.size.p + x.dims)";

[[nodiscard]] std::string_view depthOf(DType dtype);
[[nodiscard]] std::string axisOf(int axis);
/// "{0, 2, 1}".
[[nodiscard]] std::string listOf(const Shape& numbers);
[[nodiscard]] std::string arrayOf(std::string_view name, const Triple& values);
/// Sets each value `v` of channel `c` to `formula`, with the arrays in `constants` declared.
[[nodiscard]] std::string perChannel(const std::string& constants, std::string_view formula, int axis,
                                     Index channels = 3);
/// Runs `body` on some positions along the first axis.
[[nodiscard]] std::string onItems(const std::string& body, const std::vector<Index>& items);

/// Runs statements on `pixels`, a three-channel view of a tensor whose last axis has its colours.
[[nodiscard]] std::string onInterleaved(std::string_view statements);
/// Declares `mean` and `deviation`. If the colours come last, it runs `onPixels`; otherwise it sets the `n`th `plane`
/// to `ofPlane`.
[[nodiscard]] std::string withScaling(const Scaling& scaling, int axis, std::string_view onPixels,
                                      std::string_view ofPlane);

} // namespace ti::opencv
