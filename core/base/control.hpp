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

/// Lets a caller cancel long work and follow its progress. `progress` may be called from any thread.
struct Control {
    std::stop_token stop;
    std::function<void(double)> progress;

    void throwIfCancelled() const;
    void report(double share) const;
    /// For a loop: reports that `done` of `total` steps are finished, and throws if the work was cancelled.
    void checkpoint(Index done, Index total) const;
    /// A control for the part of the work that takes progress from `from` to `to`.
    [[nodiscard]] Control stage(double from, double to) const;
    [[nodiscard]] Control silent() const { return {stop, {}}; }
};

} // namespace ti
