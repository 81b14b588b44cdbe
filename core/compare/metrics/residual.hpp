#pragma once

#include "core/compare/chain/aligned.hpp"

namespace ti {

/// The kind of difference that remains once all the causes are applied.
enum class Residual : std::uint8_t { None, UnderALevel, Resampling, ColourDetail, Noise, JpegBlocks, Local, Other };

/// One 8-bit level in B's units.
struct Level {
    double size;
    bool is8Bit; ///< If false, B is not an 8-bit image, and `size` is simply 1/255 of its range.
};

/// Whether A was resized to match B. If so, resampling is known to have happened, and a weaker test confirms it.
enum class Sizes : std::uint8_t { Same, Changed };

[[nodiscard]] Residual classifyResidual(const Aligned& pair, Level level, Sizes sizes = Sizes::Same);

} // namespace ti
