#pragma once

#include "core/base/index.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <string>

namespace ti {

/// The brightest 8-bit level.
constexpr double kWhite = 255;
constexpr double kWhite16 = 65535;

/// Bicubic and Lanczos filters overshoot a hard edge by up to a fifth of its height.
constexpr double kOvershoot = 0.2 * kWhite;

using Triple = std::array<double, 3>;

/// BT.601's weights of red, green and blue in grey, which Pillow, OpenCV and JPEG all use.
constexpr Triple kLumaWeights{0.299, 0.587, 0.114};

/// `value = (level - mean) / deviation` for each stored channel, where a level is a pixel value in 0..255. Channels
/// past the third use the third's constants.
struct Scaling {
    Triple mean{0, 0, 0};
    Triple deviation{1, 1, 1};

    [[nodiscard]] static Scaling uniform(double mean, double deviation) {
        return {{mean, mean, mean}, {deviation, deviation, deviation}};
    }
    /// Takes one or three numbers each for mean and std. Rejects other counts, and a std that is not positive.
    [[nodiscard]] static Scaling of(std::span<const double> mean, std::span<const double> deviation, double unit = 1);

    [[nodiscard]] double meanOf(Index c) const { return mean[std::min<Index>(c, 2)]; }
    [[nodiscard]] double deviationOf(Index c) const { return deviation[std::min<Index>(c, 2)]; }
    [[nodiscard]] double level(Index c, double value) const { return value * deviationOf(c) + meanOf(c); }
    [[nodiscard]] double value(Index c, double level) const { return (level - meanOf(c)) / deviationOf(c); }

    [[nodiscard]] bool isUniform() const { return *this == uniform(mean[0], deviation[0]); }
    [[nodiscard]] Scaling reversed() const {
        return {{mean[2], mean[1], mean[0]}, {deviation[2], deviation[1], deviation[0]}};
    }
    /// The same constants for pixels that are already divided by `unit`.
    [[nodiscard]] Scaling inUnitsOf(double unit) const {
        return {{mean[0] / unit, mean[1] / unit, mean[2] / unit},
                {deviation[0] / unit, deviation[1] / unit, deviation[2] / unit}};
    }
    /// The largest disagreement between the two over 0..255, in levels.
    [[nodiscard]] double distanceTo(const Scaling& other) const;
    /// Whether both have the same quantization step. Measured means differ from image to image, but the step does not.
    [[nodiscard]] bool sharesStepWith(const Scaling& other) const;
    /// As people write it: "mean 0.485, 0.456, 0.406; std 0.229, 0.224, 0.225", in 0..1 units unless it says otherwise.
    [[nodiscard]] std::string description(Index channels = 3) const;
    bool operator==(const Scaling&) const = default;
};

/// Parses a mean and a std such as "0.485,0.456,0.406". They are in 0..1 units if no number is above 1, else in 0..255.
[[nodiscard]] Scaling parseScaling(std::string_view mean, std::string_view deviation);

} // namespace ti
