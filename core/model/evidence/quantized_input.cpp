#include "core/model/evidence/quantized_input.hpp"

namespace ti {

WantedValues integersFor(const WantedValues& real, const InputForm& input) {
    // Calibration images may lack pure black or white, which leaves the range this many levels off.
    constexpr double kCalibrationError = 6;
    const Recipe& plain = recipeNamed(input.dtype == DType::Int8 ? "signed" : "pixels");
    WantedValues integers{.family = familyOf(plain.scaling), .recipe = plain, .confidence = kLikelyOfModel};
    if (!real.isKnown())
        return integers;
    const Quantization& quantization = input.quantization.value();
    Scaling both;
    for (Index c = 0; c < 3; ++c) {
        both.deviation[c] = real.recipe.scaling.deviation[c] * quantization.scales[0];
        both.mean[c] = real.recipe.scaling.mean[c] - quantization.zeroPoints[0] * both.deviation[c];
    }
    // Values that would not fit the integers show that the real values' recipe is not this model's.
    if (familyOf(both) != integers.family)
        return integers;
    integers.confidence = real.confidence;
    integers.stated = both.distanceTo(plain.scaling) < kCalibrationError;
    if (!integers.stated)
        integers.recipe = recipeWith(both);
    return integers;
}

} // namespace ti
