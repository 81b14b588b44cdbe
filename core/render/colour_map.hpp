#pragma once

#include "core/tensor/tensor.hpp"

#include <array>

namespace ti {

enum class ColourMap : std::uint8_t { Grey, Viridis, Inferno, Turbo, Diverging };

inline constexpr std::array kColourMaps{ColourMap::Grey, ColourMap::Viridis, ColourMap::Inferno, ColourMap::Turbo,
                                        ColourMap::Diverging};

using ColourTable = std::array<Colour, 256>;

[[nodiscard]] std::string_view nameOf(ColourMap map);
[[nodiscard]] ColourMap parseColourMap(std::string_view name);
[[nodiscard]] const ColourTable& tableOf(ColourMap map);

/// Black for 0, white for the "ignore" ids (255 and negative ones), and otherwise hues far from their neighbours'.
[[nodiscard]] Colour labelColour(Index id);

/// The optical flow colour wheel: white for no motion, and a full hue at a length of 1. Red is right and lime is down.
[[nodiscard]] Colour flowColour(double right, double down);

/// The colour for plotting values that have no colour of their own. It is legible on light and dark backgrounds.
constexpr Colour kPooledColour = colourOf(128, 138, 156);

/// Saturated colours that hardly occur in photos.
constexpr Colour kNaNColour = colourOf(255, 0, 255);
constexpr Colour kInfColour = colourOf(0, 255, 255);
constexpr Colour kTooLowColour = colourOf(0, 64, 255);
constexpr Colour kTooHighColour = colourOf(255, 48, 0);

} // namespace ti
