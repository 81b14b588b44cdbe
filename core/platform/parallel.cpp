#include "core/platform/parallel.hpp"

#include "core/platform/thread_pool.hpp"

#include <atomic>
#include <mutex>
#include <utility>

namespace ti {
namespace {

thread_local bool insideParallelFor = false;

} // namespace

void parallelFor(Index count, const Control& control, const std::function<void(Index)>& work) {
    const bool isSerial = insideParallelFor || count < 2;
    std::atomic<Index> next = 0;
    std::atomic<Index> finished = 0;
    std::mutex failureMutex;
    std::exception_ptr failure;
    const auto runTasks = [&] {
        const bool wasInside = std::exchange(insideParallelFor, insideParallelFor || !isSerial);
        try {
            for (Index task = next++; task < count; task = next++) {
                control.throwIfCancelled();
                work(task);
                control.report(static_cast<double>(++finished) / static_cast<double>(count));
            }
        } catch (...) {
            next = count;
            const std::scoped_lock lock(failureMutex);
            if (!failure)
                failure = std::current_exception();
        }
        insideParallelFor = wasInside;
    };
    if (isSerial)
        runTasks();
    else
        ThreadPool::instance().runOnIdleThreads(runTasks, count - 1);
    if (failure)
        std::rethrow_exception(failure);
}

} // namespace ti
