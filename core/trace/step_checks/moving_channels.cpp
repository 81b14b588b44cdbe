#include "core/ops/axes/add_axis.hpp"
#include "core/ops/axes/transpose.hpp"
#include "core/trace/step_checks/step_check.hpp"

namespace ti {

Pipeline movingChannels(const Inspection& before, const Inspection& after) {
    Pipeline moving{op::toOrder(after.axes().order(), before.tensor.rank())};
    if (before.tensor.rank() < after.tensor.rank())
        moving.add(op::AddAxis{0});
    return moving;
}

} // namespace ti
