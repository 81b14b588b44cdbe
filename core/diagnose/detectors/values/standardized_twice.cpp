#include "core/diagnose/detector.hpp"
#include "core/diagnose/detectors/values/misapplied_recipe.hpp"

namespace ti {
namespace {

constexpr MisapplicationWording kStandardizedTwiceWording{
    FindingId::StandardizedTwice, "standardized twice",
    "Standardize once; the model or its processor may already do it."};

void detectStandardizedTwice(TensorCase& whole) {
    reportMisapplications(whole, ValueFault::StandardizedTwice, kStandardizedTwiceWording);
}

} // namespace

const Detectors detectors::kStandardizedTwice{
    .tensor = TensorDetector{TensorScope::Values, kScaledValues, detectStandardizedTwice}};

} // namespace ti
