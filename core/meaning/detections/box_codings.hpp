#pragma once

#include "core/meaning/detections/head_parts.hpp"

/// The ways in which a head's four numbers give a box. Each function returns nothing unless the numbers look that way.
namespace ti {

/// What is known about a set of outputs, apart from their values.
struct HeadContext {
    std::optional<Sides> input;
    /// They are known to be a model's outputs, so they may be empty, or have a box at every anchor.
    bool areOutputs = false;
};

struct BoxDecoder {
    std::function<Corners(Index row, const BoxNumbers& numbers)> decode;
    std::optional<Sides> input; ///< The input's size in pixels, if the anchors show it.
    bool hasRowForEachAnchor = false;
};

/// The centre and the size at each anchor of some grids, row after row.
[[nodiscard]] std::optional<BoxDecoder> centresOnGrids(const HeadParts& parts, const HeadContext& context);
/// The centre's offset from its cell and the logarithm of the size, both in strides.
[[nodiscard]] std::optional<BoxDecoder> offsetsOnGrids(const HeadParts& parts, const HeadContext& context);
/// The centre and the size from 0 to 1, in no order.
[[nodiscard]] std::optional<BoxDecoder> unitCentres(const HeadParts& parts, const HeadContext& context);
[[nodiscard]] std::optional<BoxDecoder> cornersXy(const HeadParts& parts, const HeadContext& context);
[[nodiscard]] std::optional<BoxDecoder> cornersYx(const HeadParts& parts, const HeadContext& context);

} // namespace ti
