#pragma once

#include "core/stats/scan.hpp"

namespace ti {

/// With fewer distinct values than this, an image is a mask or a flat colour and can sit on any grid by design.
constexpr Index kFewValues = 12;

/// The distinct finite values at scattered pixels of one item, together with its true extremes.
struct ValueSample {
    struct Value {
        double value;
        Index count;
    };

    /// The values in ascending order: one list for each colour channel (without alpha), or one for all feature maps.
    std::vector<std::vector<Value>> channels;
    Index pixels = 0;
    DType dtype = DType::Float32;
    /// The narrowest float type that holds every value exactly. The values were probably cast to it at some point.
    DType precision = DType::Float32;
    bool allWhole = true;

    [[nodiscard]] static ValueSample of(const ImageView& item, std::span<const Moments> moments, Index pixels);
    [[nodiscard]] Index distinct() const;
};

[[nodiscard]] inline bool hasColourCount(Index channels) {
    return channels == 3 || channels == 4;
}

/// How many of a view's channels carry a recipe's constants: three for colour, else one for all.
[[nodiscard]] Index recipeChannels(const ImageView& view);

} // namespace ti
