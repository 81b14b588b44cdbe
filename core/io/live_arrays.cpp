#include "core/io/live_arrays.hpp"

#include "core/io/containers/recorded_metadata.hpp"

#include <nlohmann/json.hpp>

namespace ti {
namespace {

Tensor borrowedTensor(const LiveArray& array) {
    const bool empty = elementCount(array.shape) == 0;
    Shape absoluteStrides = array.strides;
    Index origin = 0;
    Index extent = empty ? 0 : sizeOf(array.encoding.dtype);
    for (std::size_t axis = 0; axis < absoluteStrides.size(); ++axis) {
        absoluteStrides[axis] = std::abs(absoluteStrides[axis]);
        const Index span = empty ? 0 : checkedProduct(array.shape.at(axis) - 1, absoluteStrides[axis]);
        origin += array.strides[axis] < 0 ? span : 0;
        extent = checkedSum(extent, span);
    }
    Tensor tensor =
        Tensor::strided({nullptr, array.first - origin, extent}, array.encoding, array.shape, absoluteStrides);
    tensor.origin = origin;
    tensor.strides = array.strides;
    tensor.live = true;
    return tensor;
}

} // namespace

Entries listLiveArrays(const LiveArrays& live, MetadataList& values) {
    const nlohmann::json metadata = nlohmann::json::parse(live.metadata);
    Entries entries;
    for (const LiveArray& array : live.arrays)
        append(entries, recordedEntry(array.name, borrowedTensor(array), metadata));
    appendRecordedUnreadable(metadata, entries);
    collectRecordedMetadata(metadata, values);
    return entries;
}

} // namespace ti
