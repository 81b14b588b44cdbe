#include "core/base/control.hpp"

namespace ti {

void Control::throwIfCancelled() const {
    if (stop.stop_requested())
        throw Cancelled();
}

void Control::report(double share) const {
    if (progress)
        progress(share);
}

void Control::checkpoint(Index done, Index total) const {
    report(total > 0 ? static_cast<double>(done) / static_cast<double>(total) : 1);
    throwIfCancelled();
}

Control Control::stage(double from, double to) const {
    if (!progress)
        return *this;
    return {stop, [whole = progress, from, to](double share) { whole(from + (to - from) * share); }};
}

} // namespace ti
