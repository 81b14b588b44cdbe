#pragma once

#include "core/meaning/recipes/recipe.hpp"

#include <optional>

namespace ti {

enum class Target : std::uint8_t { Display, Training, Inference };

[[nodiscard]] std::string_view nameOf(Target target);
[[nodiscard]] Target parseTarget(std::string_view name);

/// What a contract needs to know besides the recipe. Nothing else is computed, so that checking every batch is cheap.
struct CheckScope {
    bool structure = false;                     ///< Whether axes and rows are in order.
    ChannelOrder order = ChannelOrder::Unknown; ///< The order to confirm. If unknown, none is estimated.
};

/// What a tensor is for, where that is known. The target and the recipe affect the next action, but no finding.
struct Goal {
    std::optional<Target> target;
    std::optional<Recipe> recipe; ///< The model's recipe. Without it, ImageNet's is suggested.
    std::optional<CheckScope> checkScope;
    bool anyOfFamily = false; ///< `recipe` is only a guess, so the tensor's own replaces it if the two are alike.
    ChannelOrder order = ChannelOrder::Unknown; ///< The model's channel order.
    bool feedsModel = false;                    ///< A model is given it as it is, so it may have no holes.
};

} // namespace ti
