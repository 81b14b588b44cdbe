#pragma once

#include "core/compare/chain/aligned.hpp"

namespace ti {

/// What the difference that no cause removes looks like.
enum class Residual : std::uint8_t { None, UnderALevel, Resampling, ColourDetail, Noise, JpegBlocks, Local, Other };

/// One 8-bit level in B's units.
struct Level {
    double size;
    bool isReal; ///< If not, B is no 8-bit image, and this is just a 255th of its range.
};

/// Whether A has been brought to another size. If so, resampling is a given, and only has to be borne out.
enum class Sizes : std::uint8_t { Same, Changed };

[[nodiscard]] Residual classifyResidual(const Aligned& pair, Level level, Sizes sizes = Sizes::Same);

} // namespace ti
