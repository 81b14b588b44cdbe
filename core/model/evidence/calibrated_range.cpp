#include "core/model/evidence/calibrated_range.hpp"

#include "core/base/number_text.hpp"

namespace ti {

CalibratedRange CalibratedRange::of(DType dtype, double scale, double zeroPoint) {
    const double lowest = dtype == DType::Int8 ? -128 : 0;
    return {.low = (lowest - zeroPoint) * scale,
            .high = (lowest + kWhite - zeroPoint) * scale,
            .symmetric = dtype == DType::Int8 && zeroPoint == 0};
}

double CalibratedRange::likelihoodUnder(const InputGuess& guess) const {
    // Calibration images contain black and white, though some methods clip a little. Both spreads are relative to the
    // range.
    constexpr double kSizeSpread = 0.06;
    constexpr double kPlaceSpread = 0.03;
    constexpr double kAnyRange = 0.05;
    if (guess.recipe == nullptr)
        return kAnyRange;
    const Scaling& scaling = guess.recipe->scaling;
    const double black = std::min({scaling.value(0, 0), scaling.value(1, 0), scaling.value(2, 0)});
    const double white = std::max({scaling.value(0, kWhite), scaling.value(1, kWhite), scaling.value(2, kWhite)});
    if (symmetric)
        return densityAround(std::log(high / std::max(white, -black)), 0, kSizeSpread);
    return densityAround(std::log((high - low) / (white - black)), 0, kSizeSpread) *
           densityAround((low - black) / (white - black), 0, kPlaceSpread);
}

std::string CalibratedRange::sentence() const {
    return fmt::format("Its quantization was calibrated for input from {} to {}.", numberText(low, 3),
                       numberText(high, 3));
}

} // namespace ti
