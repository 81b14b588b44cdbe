#pragma once

#include "core/stats/moments.hpp"
#include "core/tensor/image_view.hpp"

namespace ti {

/// How an image file holds its pixels.
struct ImageStorage {
    enum class Colours : std::uint8_t { Grey, GreyAndAlpha, Rgb, Rgba, Cmyk, Palette };

    Colours colours = Colours::Rgb;
    bool has16Bits = false;

    /// Nothing for any tensor but a single image file's of 8 or 16 bits.
    [[nodiscard]] static std::optional<ImageStorage> of(const Tensor& tensor);
    [[nodiscard]] bool hasAlpha() const { return colours == Colours::Rgba || colours == Colours::GreyAndAlpha; }
    /// "8-bit RGB".
    [[nodiscard]] std::string title() const;
    auto operator<=>(const ImageStorage&) const = default;
};

/// The grey or RGB values that a loader makes of such an image, as a packed tensor of height, width and 1 or 3
/// channels.
[[nodiscard]] Tensor coloursOf(const Tensor& image, ImageStorage storage);

} // namespace ti
