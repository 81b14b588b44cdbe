#include "core/diagnose/restoration.hpp"

#include "core/ops/axes/reorder.hpp"
#include "core/ops/axes/transpose.hpp"

#include <cmath>

namespace ti {

Repair Repair::of(FindingId fault, MemoryOrder order, const Form& form,
                  const std::function<Pipeline(const Form&)>& pipelineFor) {
    const Shape itemsFirst = form.axes.itemsFirst();
    if (std::ranges::is_sorted(itemsFirst))
        return {fault, order, pipelineFor(form), pipelineFor(form.item())};

    // Moving elements within images needs each image's axes to come last, which they may not in a video clip.
    Shape shape;
    std::vector<AxisRole> roles;
    for (const Index axis : itemsFirst) {
        shape.push_back(form.shape[axis]);
        roles.push_back(form.axes.roles()[axis]);
    }
    Pipeline ofTensor{op::Transpose{itemsFirst}};
    ofTensor.add(pipelineFor({shape, Axes(roles), form.dtype})).add(op::Transpose{op::placesIn(itemsFirst)});
    return {fault, order, ofTensor, pipelineFor(form.item())};
}

bool Restoration::sameAs(const Restoration& other) const {
    const bool sameValues = values && other.values ? values->stored == other.values->stored : !values && !other.values;
    return sameValues && repair == other.repair && unwrapping == other.unwrapping;
}

double Restoration::level(Index c, double value) const {
    const double plain = values ? values->stored.level(c, value) : value;
    return unwrapping && c < 3 ? unwrapping->map(c, std::nearbyint(plain)) : plain;
}

} // namespace ti
