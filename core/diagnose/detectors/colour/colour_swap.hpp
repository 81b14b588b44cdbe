#pragma once

#include "core/diagnose/inspection.hpp"
#include "core/ops/arrangements.hpp"
#include "core/ops/values/denormalize.hpp"
#include "core/ops/values/normalize.hpp"

namespace ti {

/// Swaps the first and third channel of the pixels. Constants that differ between the channels stay where they are.
[[nodiscard]] inline Pipeline swappingPixels(const Inspection& inspection, const RecipeFit& fit) {
    const int axis = inspection.axes().channelFromEnd();
    return {op::Denormalize{fit.stored(), axis}, swappingChannels(inspection.form()),
            op::Normalize{fit.recipe().scaling, axis}};
}

} // namespace ti
