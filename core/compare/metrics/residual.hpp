#pragma once

#include "core/compare/chain/aligned.hpp"

namespace ti {

/// What the difference that no cause removes looks like.
enum class Residual : std::uint8_t { None, Resampling, Noise, JpegBlocks, Local, Other };

/// `level` is one 8-bit level in B's units.
[[nodiscard]] Residual classifyResidual(const Aligned& pair, double level);

} // namespace ti
