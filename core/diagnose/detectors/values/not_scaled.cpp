#include "core/diagnose/detector.hpp"
#include "core/diagnose/detectors/values/misapplied_recipe.hpp"

namespace ti {
namespace {

constexpr MisapplicationWording kNotScaledWording{
    FindingId::NotScaled, "standardized without dividing by 255",
    "Divide the pixels by 255 before standardizing; ToTensor does not scale a float array."};

void detectNotScaled(TensorCase& whole) {
    reportMisapplications(whole, ValueFault::NotScaled, kNotScaledWording);
}

} // namespace

const Detectors detectors::kNotScaled{.tensor = TensorDetector{TensorScope::Values, kScaledValues, detectNotScaled}};

} // namespace ti
