#pragma once

#include "core/meaning/recipes/scaling.hpp"
#include "core/tensor/layout.hpp"

namespace ti {

/// Constants that agree this well, in levels, give the same float32 values.
constexpr double kSameConstants = 2e-4;

/// A normalization of 8-bit pixels, such as ImageNet's mean and std.
struct Recipe {
    std::string name;
    Scaling scaling;
    ChannelOrder order = ChannelOrder::Unknown; ///< The order that its constants are meant for.
    double frequency = 1;                       ///< How common it is relative to `unit`. It breaks ties.
    bool meanOnly = false;                      ///< Another recipe's mean on 0..1 pixels, with no std.

    [[nodiscard]] bool isImageNet() const { return name == "imagenet" || name == "imagenet-bgr"; }
    [[nodiscard]] bool isPixels() const { return name == "pixels"; }
    [[nodiscard]] bool isImageNetMeanOnly() const { return name == "imagenet-mean-only"; }
    [[nodiscard]] bool isSignedPixels() const { return name == "signed"; }
    [[nodiscard]] bool isCentered128() const { return name == "centered128" || name == "openpose"; }
    [[nodiscard]] bool isCustom() const { return name == "custom"; }
    [[nodiscard]] bool subtractsMean() const { return scaling.mean[0] != 0; }
    /// Whether it leaves values roughly centred on 0 and of size 1.
    [[nodiscard]] bool standardizes() const {
        return scaling.mean[0] > 0 && scaling.deviation[0] > 1 && scaling.deviation[0] < kWhite;
    }
};

/// The named recipes, then their reversed and mean-only forms.
[[nodiscard]] std::span<const Recipe> allRecipes();
[[nodiscard]] const Recipe* findRecipe(std::string_view name);
/// Rejects an unknown name.
[[nodiscard]] const Recipe& recipeNamed(std::string_view name);
/// The listed recipe that measured constants stand for; null if none is within a fraction of a level.
[[nodiscard]] const Recipe* recipeNear(const Scaling& measured);
/// The listed recipe with these constants, else a custom one.
[[nodiscard]] Recipe recipeWith(const Scaling& scaling);

} // namespace ti
