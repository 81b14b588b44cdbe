#include "core/ops/op.hpp"

#include "core/base/error.hpp"

namespace ti {

std::pair<Index, Index> Op::channelsOfRow(const Shape& index, int axis) {
    const int rank = static_cast<int>(index.size());
    if (rank == 0)
        return {0, 0};
    const int channelAxis = axisIn(rank, axis);
    return {index[channelAxis], channelAxis == rank - 1 ? 1 : 0};
}

int axisIn(int rank, int axis) {
    if (axis < -rank || axis >= rank)
        reject("there is no axis {} in a tensor of rank {}", axis, rank);
    return axis < 0 ? axis + rank : axis;
}

} // namespace ti
