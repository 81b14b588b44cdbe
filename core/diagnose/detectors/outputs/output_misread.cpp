#include "core/base/number_text.hpp"
#include "core/diagnose/detector.hpp"
#include "core/meaning/detections/heads.hpp"
#include "core/ops/axes/reshape.hpp"
#include "core/ops/axes/transpose.hpp"

namespace ti {
namespace {

void detectReshapedHead(TensorCase& whole) {
    const Detections& detections = *whole.inspection.meaning.detections;
    if (!detections.isReshaped)
        return;
    const Tensor& tensor = whole.inspection.tensor;
    const Shape original = withLastSizesExchanged(tensor).shape;
    Shape order = countingUp(tensor.rank());
    std::swap(order[order.size() - 2], order.back());
    whole.report({.id = FindingId::OutputMisread,
                  .basis = FindingBasis::Verified,
                  .title = "the detector's output was reshaped where it had to be transposed",
                  .evidence = {"with the shape {shape}, the same memory is {head}, and its boxes follow the anchors.",
                               {Fact::word("shape", shapeText(original)), Fact::word("head", detections.head)}},
                  .fix = {"Transpose the output; do not reshape it.", {op::Reshape{original}, op::Transpose{order}}}});
}

} // namespace

const Detectors detectors::kOutputMisread{
    .tensor = TensorDetector{TensorScope::Values, {Kind::Detections}, detectReshapedHead}};

} // namespace ti
