#pragma once

#include "core/meaning/recipes/recipe.hpp"
#include "core/rules/import/config.hpp"
#include "core/rules/import/hugging_face/processor_class.hpp"
#include "core/rules/keys/size_range.hpp"
#include "core/tensor/dtype.hpp"

namespace ti {

/// The values that a processor outputs for 8-bit RGB pixels.
struct OutputValues {
    Scaling scaling;
    std::string whyNoRecipe; ///< Why `scaling` cannot be trusted as the recipe. Empty if it can.
    SizeRange channels = SizeRange::exactly(3);
    std::optional<DType> dtype;
    std::optional<ChannelOrder> order = ChannelOrder::Rgb;
    /// Set if each pixel becomes an index into this many colours. 0 means an unknown count.
    std::optional<Index> colours;
};

[[nodiscard]] OutputValues outputValues(std::span<const ValueStep> steps, Config& config);

} // namespace ti
