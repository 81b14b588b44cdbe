#pragma once

#include "core/base/index.hpp"

#include <condition_variable>
#include <functional>
#include <mutex>
#include <vector>

namespace ti {

/// The threads behind `parallelFor`. They start on first use and stay until the process ends.
/// Ours rather than oneTBB's, which does not support use after a fork, as in a data loader's workers.
class ThreadPool {
public:
    /// The child of a fork gets a new pool, since the parent's threads do not exist there.
    [[nodiscard]] static ThreadPool& instance();

    /// Runs `work` here and on up to `helpers` idle threads at once, and returns when all of them have finished.
    /// It never waits for a busy thread, so `work` must be able to do everything alone. It must not throw.
    void runOnIdleThreads(const std::function<void()>& work, Index helpers);

private:
    struct SharedWork {
        const std::function<void()>* work;
        Index mostHelpers;
        Index running = 0;
    };

    ThreadPool() = default;
    void startThreads();
    [[noreturn]] void runHelper();

    std::mutex m_mutex;
    std::condition_variable m_queued;
    std::condition_variable m_finished;
    std::vector<SharedWork*> m_queue;
};

} // namespace ti
