#include "core/diagnose/detector.hpp"
#include "core/diagnose/detectors/values/misapplied_recipe.hpp"

namespace ti {
namespace {

constexpr MisapplicationWording kScaledUpWording{
    FindingId::ScaledUp, "made 255 times too large",
    "Remove the multiplication by 255, or give std in the pixels' own units."};

void detectScaledUp(TensorCase& whole) {
    reportMisapplications(whole, ValueFault::ScaledUp, kScaledUpWording);
}

} // namespace

const Detectors detectors::kScaledUp{.tensor = TensorDetector{TensorScope::Values, kScaledValues, detectScaledUp}};

} // namespace ti
