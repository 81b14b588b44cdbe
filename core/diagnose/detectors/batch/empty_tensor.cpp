#include "core/diagnose/detector.hpp"

namespace ti {
namespace {

void detectEmptyTensor(TensorCase& whole) {
    if (!whole.inspection.isEmpty())
        return;
    whole.report({.id = FindingId::EmptyTensor,
                  .basis = FindingBasis::Fact,
                  .title = "the tensor has no elements",
                  .evidence = {"one of its axes has the size 0."},
                  .fix = Action::advice("Find out why the tensor is empty.",
                                        "A crop outside the image or a filter that drops everything does this.")});
}

} // namespace

const Detectors detectors::kEmptyTensor{.tensor =
                                            TensorDetector{TensorScope::Reading, KindSet::all(), detectEmptyTensor}};

} // namespace ti
