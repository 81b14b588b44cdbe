#pragma once

#include "core/compare/chain/aligned.hpp"

namespace ti {

/// What the difference that no cause removes looks like.
enum class Residual : std::uint8_t { None, UnderALevel, Resampling, Noise, JpegBlocks, Local, Other };

/// One 8-bit level in B's units.
struct Level {
    double size;
    bool isReal; ///< If not, B is no 8-bit picture, and this is just a 255th of its range.
};

[[nodiscard]] Residual classifyResidual(const Aligned& pair, Level level);

} // namespace ti
