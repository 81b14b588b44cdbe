#include "core/rules/keys/mask_alignment.hpp"

#include "core/meaning/layout_rule.hpp"
#include "core/rules/keys/axes_rule.hpp"
#include "core/stats/moments.hpp"

#include <numeric>

namespace ti {
namespace {

/// For each of the mask's axes, the target's axis of the same name, else the next one of the same size.
std::optional<std::vector<int>> matchAxes(const Tensor& mask, const TensorRules& maskRules, const Tensor& target,
                                          const TensorRules& targetRules) {
    const auto* maskAxes = maskRules.find<AxesRule>();
    const auto* targetAxes = targetRules.find<AxesRule>();
    std::vector<int> axes;
    const int channel = target.rank() == mask.rank() + 1 ? inferAxes(target).value.channel() : -1;
    const bool skipChannel = channel >= 0 && isChannelLike(target.shape[channel]);
    for (int axis = 0, next = 0; axis < mask.rank(); ++axis, ++next) {
        if (maskAxes != nullptr && targetAxes != nullptr) {
            const std::vector<std::string>& names = targetAxes->names();
            next = static_cast<int>(std::ranges::find(names, maskAxes->names()[axis]) - names.begin());
        } else if (mask.rank() < target.rank()) {
            while (next < target.rank() && (target.shape[next] != mask.shape[axis] || (skipChannel && next == channel)))
                ++next;
        }
        if (mask.shape[axis] != 1 && (next >= target.rank() || target.shape[next] != mask.shape[axis]))
            return std::nullopt;
        axes.push_back(next);
    }
    return axes;
}

template <class Real>
Masked maskAs(DType dtype, const Tensor& target, const Tensor& mask, double real, const Control& control) {
    const Index width = target.rank() == 0 ? 1 : target.shape.back();
    // Padding may differ along the axes that the mask lacks, such as the channels.
    Shape fillStrides(target.rank());
    Index fills = 1;
    for (int axis = target.rank() - 1; axis >= 0; --axis) {
        fillStrides[axis] = mask.strides[axis] == 0 ? fills : 0;
        fills *= mask.strides[axis] == 0 ? target.shape[axis] : 1;
    }
    std::vector<double> fill(fills, kNaN);
    std::vector<Real> values(target.size());
    std::vector<double> marks(width);
    Masked masked;
    for (Index first = 0; first < std::ssize(values) && target.rank() > 0; first += width) {
        control.throwIfCancelled();
        const Shape index = unravel(first, target.shape);
        const auto row = std::span(values).subspan(first, width);
        readElements(target.encoding, target.address(index), target.strides.back(), row);
        readElements(mask.encoding, mask.address(index), mask.strides.back(), marks);
        const Index fillOfRow = std::inner_product(index.begin(), index.end(), fillStrides.begin(), Index{0});
        for (Index x = 0; x < width; ++x) {
            if (marks[x] == real)
                continue;
            double& expected = fill[fillOfRow + x * fillStrides.back()];
            expected = std::isfinite(expected) ? expected : row[x];
            if (std::isfinite(row[x]) && row[x] != expected && !masked.uneven) {
                masked.uneven = index;
                masked.uneven->back() = x;
            }
            row[x] = std::numeric_limits<Real>::quiet_NaN();
            ++masked.padding;
        }
    }
    masked.tensor = Tensor::packed(Bytes::owning(std::move(values)), {dtype}, target.shape);
    return masked;
}

} // namespace

std::optional<Tensor> alignMask(const Tensor& mask, const TensorRules& maskRules, const Tensor& target,
                                const TensorRules& targetRules) {
    const auto axes = matchAxes(mask, maskRules, target, targetRules);
    if (!axes)
        return std::nullopt;
    // Here a stride of 0 means that the mask lacks the axis, so a broadcast mask is written out.
    const Tensor own = std::ranges::count(mask.strides, 0) > 0 ? mask.contiguous() : mask;
    Tensor aligned = own;
    aligned.shape = target.shape;
    aligned.strides.assign(target.rank(), 0);
    for (int axis = 0; axis < mask.rank(); ++axis)
        if (mask.shape[axis] != 1)
            aligned.strides[(*axes)[axis]] = own.strides[axis];
    return aligned;
}

Masked applyMask(const Tensor& target, const Tensor& alignedMask, double real, const Control& control) {
    return fitsFloat32(target.dtype()) ? maskAs<float>(DType::Float32, target, alignedMask, real, control)
                                       : maskAs<double>(DType::Float64, target, alignedMask, real, control);
}

} // namespace ti
