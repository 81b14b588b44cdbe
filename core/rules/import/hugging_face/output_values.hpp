#pragma once

#include "core/meaning/recipes/recipe.hpp"
#include "core/rules/import/config.hpp"
#include "core/rules/import/hugging_face/processor_class.hpp"
#include "core/rules/keys/size_range.hpp"
#include "core/tensor/dtype.hpp"

namespace ti {

/// What a processor makes of 8-bit RGB pixels.
struct OutputValues {
    Scaling scaling;
    std::string doubt; ///< Why `scaling` may not be what it gives; empty if it is.
    SizeRange channels = SizeRange::exactly(3);
    std::optional<DType> dtype;
    std::optional<ChannelOrder> order = ChannelOrder::Rgb;
    std::optional<Index> colours; ///< Set if each pixel becomes an index into so many colours; 0 for an unknown count.
};

[[nodiscard]] OutputValues outputValues(std::span<const ValueStep> steps, Config& config);

} // namespace ti
