#pragma once

#include "core/meaning/recipes/recipe.hpp"

#include <optional>

namespace ti {

enum class Target : std::uint8_t { Display, Training, Inference };

[[nodiscard]] std::string_view nameOf(Target target);
[[nodiscard]] Target parseTarget(std::string_view name);

/// What a contract asks of a tensor beyond how its values were made. Nothing else is looked for, so that it can be
/// checked on every batch.
struct CheckScope {
    bool structure = false;                     ///< Whether axes and rows are in order.
    ChannelOrder order = ChannelOrder::Unknown; ///< The one to confirm; with none, colours are not weighed.
};

/// What a tensor is for, where that is known. Target and recipe decide the next action, and no finding.
struct Goal {
    std::optional<Target> target;
    std::optional<Recipe> recipe; ///< The one that the model wants. Without it, ImageNet's is suggested.
    std::optional<CheckScope> checkScope;
    bool anyOfFamily =
        false; ///< `recipe` is only the likeliest, so the tensor's own takes its place if they are alike.
    ChannelOrder order = ChannelOrder::Unknown; ///< The one that the model wants.
};

} // namespace ti
