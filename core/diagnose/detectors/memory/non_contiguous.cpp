#include "core/diagnose/detector.hpp"
#include "core/ops/storage/make_contiguous.hpp"

namespace ti {
namespace {

/// Whether the elements fill one block of memory, with the axes in this order from the fastest.
bool isPackedAlong(const Tensor& tensor, const Shape& axes) {
    Index stride = sizeOf(tensor.dtype());
    for (const Index axis : axes) {
        if (tensor.shape[axis] > 1 && tensor.strides[axis] != stride)
            return false;
        stride *= tensor.shape[axis];
    }
    return true;
}

void detectNonContiguous(TensorCase& whole) {
    const Tensor& tensor = whole.inspection.tensor;
    const Shape firstFastest = countingUp(tensor.rank());
    // If the user chose the other memory order, the strides come from that choice and not from the file.
    if (tensor.size() == 0 || tensor.imageFile || tensor.live || whole.inspection.choices.otherMemoryOrder ||
        tensor.isInCOrder())
        return;
    if (whole.inspection.meaning.is(Kind::Patches)) // The strides are those of putting the patches together.
        return;
    Shape strides = tensor.strides;
    for (Index& stride : strides)
        stride /= sizeOf(tensor.dtype());
    whole.report({.id = FindingId::NonContiguous,
                  .basis = FindingBasis::Fact,
                  .title = isPackedAlong(tensor, firstFastest) ? "the memory is in Fortran order"
                                                               : "the memory is not contiguous",
                  .evidence = {"its strides are {strides} elements. Array libraries allow for that, but a runtime that "
                               "is handed the raw buffer reads another image.",
                               {Fact::position("strides", strides)}},
                  .fix = {"Make it contiguous before passing its buffer to TensorRT, OpenVINO or C code.",
                          {op::MakeContiguous{}}}});
}

} // namespace

const Detectors detectors::kNonContiguous{
    .tensor = TensorDetector{TensorScope::Reading, KindSet::all(), detectNonContiguous}};

} // namespace ti
