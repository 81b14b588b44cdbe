#pragma once

#include "core/meaning/recipes/recipe.hpp"

#include <optional>

namespace ti {

enum class Target : std::uint8_t { Display, Training, Inference };

[[nodiscard]] std::string_view nameOf(Target target);
[[nodiscard]] Target parseTarget(std::string_view name);

/// What a tensor is for, where that is known. It decides the next action, and no finding.
struct Goal {
    std::optional<Target> target;
    std::optional<Recipe> recipe; ///< The one that the model wants. Without it, ImageNet's is suggested.
};

} // namespace ti
