#pragma once

#include "core/meaning/recipes/scaling.hpp"
#include "core/ops/codegen/dialect.hpp"

/// The pieces of C++ from which an operation makes its code. OpenCV has few functions for blobs of any rank, so
/// most operations are a loop or a gather.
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
/// Fills position `i` of an axis from the position `source`.
[[nodiscard]] std::string gather(int axis, const std::string& constants, std::string_view source);
/// Runs `body` on some positions along the first axis.
[[nodiscard]] std::string onItems(const std::string& body, const std::vector<Index>& items);

} // namespace ti::opencv
