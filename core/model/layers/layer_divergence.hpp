#pragma once

#include "core/base/index.hpp"

#include <array>
#include <optional>
#include <string>

namespace ti {

enum class LayerCause : std::uint8_t { Weights, Attribute, Operator, QuantizationRange, Overflow };

inline constexpr std::array<std::string_view, 5> kLayerCauseNames{"weights", "attribute", "operator",
                                                                  "quantization-range", "overflow"};

/// Why a layer diverges, in words. `{layer}` in the title stands for the layer's name.
struct LayerExplanation {
    std::optional<LayerCause> cause;
    std::string title;
    std::string detail;
    std::string action;
    std::string code; ///< It may be empty.
};

/// The first of B's layers that is worse than its precision explains.
struct LayerDivergence {
    Index inB = 0;
    std::optional<Index> inA;
    LayerExplanation explanation;
};

} // namespace ti
