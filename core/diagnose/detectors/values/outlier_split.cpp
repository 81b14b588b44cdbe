#include "core/diagnose/detectors/values/outlier_split.hpp"

namespace ti {

OutlierSplit splitOutliers(std::span<const Tensor> tensors, double centre, double radius, const Control& control) {
    OutlierSplit fenced;
    double below = -kInfinity;
    double above = kInfinity;
    for (const Tensor& tensor : tensors) {
        std::vector<double> row(tensor.shape.back());
        forEachRow(tensor.shape, [&](const Shape& index) {
            control.throwIfCancelled();
            readElements(tensor.encoding, tensor.address(index), tensor.strides.back(), row);
            for (Index at = 0; at < std::ssize(row); ++at) {
                const double value = row[at];
                if (!std::isfinite(value) || std::abs(value - centre) <= radius) {
                    fenced.inside.add(value);
                    continue;
                }
                fenced.outside.add(value);
                below = value < centre ? std::max(below, value) : below;
                above = value > centre ? std::min(above, value) : above;
                if (fenced.first.empty()) {
                    fenced.first = index;
                    fenced.first.back() = at;
                }
            }
        });
    }
    fenced.gap = std::min(fenced.inside.min - below, above - fenced.inside.max);
    return fenced;
}

} // namespace ti
