#pragma once

#include "core/meaning/recipes/recipe.hpp"
#include "core/rules/keys/size_range.hpp"
#include "core/rules/tensor_rules.hpp"
#include "core/tensor/dtype.hpp"

namespace ti {

struct InputAxis {
    std::string name;
    SizeRange sizes;
};

/// The tensor that a model takes. Absent properties are not checked.
struct ModelInput {
    std::string name;
    std::vector<InputAxis> axes; ///< Empty if not even the rank is known.
    SizeRange longSide;
    std::optional<DType> dtype;
    std::optional<Recipe> recipe;
    std::optional<ChannelOrder> order;
    std::optional<Index> classes;

    [[nodiscard]] TensorRules rules() const;
};

/// The NCHW axes, with any batch size.
[[nodiscard]] std::vector<InputAxis> batchOfImages(Index channels, SizeRange height, SizeRange width);

} // namespace ti
