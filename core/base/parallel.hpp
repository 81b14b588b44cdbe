#pragma once

#include "core/base/index.hpp"

#include <exception>
#include <functional>
#include <stop_token>

namespace ti {

class Cancelled : public std::exception {
public:
    [[nodiscard]] const char* what() const noexcept override { return "cancelled"; }
};

/// How a caller stops long work and hears of its progress. `progress` may be called from any thread.
struct Control {
    std::stop_token stop;
    std::function<void(double)> progress;

    void throwIfCancelled() const;
    void report(double share) const;
    /// A control for the part of the work that takes progress from `from` to `to`.
    [[nodiscard]] Control stage(double from, double to) const;
    [[nodiscard]] Control silent() const { return {stop, {}}; }
};

/// Calls `work` for 0..count-1 on all cores and rethrows its first exception. A nested call runs on its own thread.
void parallelFor(Index count, const Control& control, const std::function<void(Index)>& work);

} // namespace ti
