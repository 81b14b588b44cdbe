#pragma once

#include "core/meaning/recipes/recipe.hpp"
#include "core/rules/tensor_rules.hpp"
#include "core/tensor/dtype.hpp"

namespace ti {

/// An NCHW input with a free batch axis. A side of 0 may have any size, and what is absent is not checked.
struct ModelInput {
    std::string name;
    Index channels = 3;
    Index height = 0;
    Index width = 0;
    std::optional<DType> dtype;
    std::optional<Recipe> recipe;
    std::optional<ChannelOrder> order;

    [[nodiscard]] TensorRules rules() const;
};

} // namespace ti
