#include "core/diagnose/detector.hpp"
#include "core/diagnose/detectors/values/misapplied_recipe.hpp"

namespace ti {
namespace {

constexpr MisapplicationWording kStdInvertedWording{FindingId::StdInverted, "multiplied by std instead of divided",
                                                    "Divide by std, or multiply by 1/std."};

void detectStdInverted(TensorCase& whole) {
    reportMisapplications(whole, ValueFault::StdInverted, kStdInvertedWording);
}

} // namespace

const Detectors detectors::kStdInverted{.tensor =
                                            TensorDetector{TensorScope::Values, kScaledValues, detectStdInverted}};

} // namespace ti
