#include "core/meaning/kinds/continuity.hpp"

#include "core/tensor/sequence.hpp"

namespace ti {

double gapAlong(const Tensor& tensor, int axis, Index lag) {
    constexpr Index kPairs = 512;
    if (tensor.shape[axis] <= lag || tensor.size() == 0)
        return 0;
    double sum = 0;
    for (Index pair = 0; pair < kPairs; ++pair) {
        Shape index = unravel(scatter(pair, tensor.size()), tensor.shape);
        index[axis] %= tensor.shape[axis] - lag;
        const double here = tensor.at(index);
        index[axis] += lag;
        sum += finiteGap(tensor.at(index), here);
    }
    return sum / kPairs;
}

bool isContinuousAlong(const Tensor& tensor, int axis, int rowAxis) {
    // Against the gap across a picture, different pictures give 1 and more, and a fast pan over foliage 0.7.
    constexpr double kAlike = 0.75;
    // Sampling alone moves the ratio of two gaps by a tenth.
    constexpr double kDriftsApart = 1.35;
    constexpr Index kFewest = 4;
    if (tensor.shape[axis] < kFewest)
        return false;
    const double next = gapAlong(tensor, axis);
    return next < kAlike * gapAlong(tensor, rowAxis, tensor.shape[rowAxis] / 3) &&
           gapAlong(tensor, axis, tensor.shape[axis] / 2) > kDriftsApart * next;
}

} // namespace ti
