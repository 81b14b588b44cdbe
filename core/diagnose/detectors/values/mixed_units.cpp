#include "core/diagnose/detector.hpp"
#include "core/diagnose/detectors/values/misapplied_recipe.hpp"

namespace ti {
namespace {

constexpr MisapplicationWording kMixedUnitsWording{
    FindingId::MixedUnits, "standardized with a 0..1 mean and a 0..255 std",
    "Give mean and std in the same units as the pixels: both times 255, or divide the pixels first."};

void detectMixedUnits(TensorCase& whole) {
    reportMisapplications(whole, ValueFault::MixedUnits, kMixedUnitsWording);
}

} // namespace

const Detectors detectors::kMixedUnits{.tensor = TensorDetector{TensorScope::Values, kScaledValues, detectMixedUnits}};

} // namespace ti
