#include "core/diagnose/detector.hpp"
#include "core/diagnose/detectors/values/misapplied_recipe.hpp"

namespace ti {
namespace {

constexpr MisapplicationWording kConstantsSwappedWording{
    FindingId::ConstantsSwapped, "standardized with mean and std swapped",
    "Pass the mean first and the std second, or name both arguments."};

void detectConstantsSwapped(TensorCase& whole) {
    reportMisapplications(whole, ValueFault::ConstantsSwapped, kConstantsSwappedWording);
}

} // namespace

const Detectors detectors::kConstantsSwapped{
    .tensor = TensorDetector{TensorScope::Values, kScaledValues, detectConstantsSwapped}};

} // namespace ti
