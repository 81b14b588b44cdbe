#pragma once

#include "core/trace/targets/motion.hpp"

/// Measures from the pixels alone how an image was moved, whatever was done to its colours.
namespace ti {

/// An image's brightness, at a size that is quick to work with.
struct GreyImage {
    Sides sides; ///< Of the original.
    int width = 0;
    int height = 0;
    std::vector<float> values;

    /// Of colour images, this takes the first. Planes, such as the masks of instances, are added up.
    [[nodiscard]] static GreyImage of(const ImageView& images);
};

/// Of the blocks with detail in them, the share that look alike once `a` is moved onto `b`. Nothing if there are too
/// few such blocks to tell.
[[nodiscard]] std::optional<double> agreementOf(const GreyImage& a, const GreyImage& b, const Motion& motion);

/// From this agreement on, a motion is taken as right.
constexpr double kGoodAgreement = 0.6;
/// From this one on, no better motion is looked for.
constexpr double kClearAgreement = 0.85;

/// Finds a flip, a resize, a crop, a paste or any other affine warp. Nothing unless the result agrees with `b`.
[[nodiscard]] std::optional<Motion> fitMotion(const GreyImage& a, const GreyImage& b);

/// How much the coarse shapes of two images of one size differ.
[[nodiscard]] double distanceBetween(const GreyImage& a, const GreyImage& b);

} // namespace ti
