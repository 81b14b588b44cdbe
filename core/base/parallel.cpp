#include "core/base/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <thread>
#include <vector>

namespace ti {
namespace {

/// Memory bandwidth is used up well before this many threads, and each costs a stack.
constexpr Index kMaxThreads = 16;

thread_local bool insideParallelFor = false;

} // namespace

void Control::throwIfCancelled() const {
    if (stop.stop_requested())
        throw Cancelled();
}

void Control::report(double share) const {
    if (progress)
        progress(share);
}

Control Control::stage(double from, double to) const {
    if (!progress)
        return *this;
    return {stop, [whole = progress, from, to](double share) { whole(from + (to - from) * share); }};
}

void parallelFor(Index count, const Control& control, const std::function<void(Index)>& work) {
    static const Index cores = std::clamp<Index>(std::thread::hardware_concurrency(), 1, kMaxThreads);
    const bool nested = insideParallelFor;
    const Index threads = nested ? 1 : std::min(cores, count);
    std::atomic<Index> next = 0;
    std::mutex failureMutex;
    std::exception_ptr failure;
    const auto drain = [&] {
        insideParallelFor = nested || threads > 1;
        try {
            for (Index task = next++; task < count; task = next++) {
                control.throwIfCancelled();
                work(task);
                control.report(static_cast<double>(task + 1) / static_cast<double>(count));
            }
        } catch (...) {
            next = count;
            const std::scoped_lock lock(failureMutex);
            if (!failure)
                failure = std::current_exception();
        }
        insideParallelFor = nested;
    };
    {
        std::vector<std::jthread> helpers;
        for (Index thread = 1; thread < threads; ++thread)
            helpers.emplace_back(drain);
        drain();
    }
    if (failure)
        std::rethrow_exception(failure);
}

} // namespace ti
