#include "core/platform/thread_pool.hpp"

#include <pthread.h>

#include <algorithm>
#include <atomic>
#include <system_error>
#include <thread>

namespace ti {
namespace {

/// Memory bandwidth is used up well before this many threads, and each costs a stack.
constexpr unsigned kMostThreads = 16;

/// Never deleted: its threads may outlive `main`, and after a fork its mutex may be held by a thread that is gone.
std::atomic<ThreadPool*> currentPool = nullptr;

/// Registered at load, since a fork in the middle of a lazy registration would leave the child waiting for it.
[[maybe_unused]] const int forgetAfterFork = pthread_atfork(nullptr, nullptr, [] { currentPool = nullptr; });

} // namespace

ThreadPool& ThreadPool::instance() {
    ThreadPool* pool = currentPool;
    if (pool != nullptr)
        return *pool;
    auto* fresh = new ThreadPool;
    if (!currentPool.compare_exchange_strong(pool, fresh)) {
        delete fresh;
        return *pool;
    }
    fresh->startThreads();
    return *fresh;
}

void ThreadPool::startThreads() {
    // The caller of `runOnIdleThreads` works too.
    const unsigned helpers = std::clamp(std::thread::hardware_concurrency(), 1U, kMostThreads) - 1;
    try {
        for (unsigned started = 0; started < helpers; ++started)
            std::thread([this] { runHelper(); }).detach();
    } catch (const std::system_error&) {
        return; // Under a limit on threads, fewer helpers only make the work slower.
    }
}

void ThreadPool::runOnIdleThreads(const std::function<void()>& work, Index helpers) {
    SharedWork shared{&work, helpers};
    std::unique_lock lock(m_mutex);
    m_queue.push_back(&shared);
    lock.unlock();
    m_queued.notify_all();

    work();

    lock.lock();
    std::erase(m_queue, &shared);
    m_finished.wait(lock, [&] { return shared.running == 0; });
}

void ThreadPool::runHelper() {
    std::unique_lock lock(m_mutex);
    for (;;) {
        m_queued.wait(lock, [this] { return !m_queue.empty(); });
        SharedWork* shared = m_queue.front();
        if (++shared->running >= shared->mostHelpers)
            std::erase(m_queue, shared);
        lock.unlock();

        (*shared->work)();

        lock.lock();
        std::erase(m_queue, shared); // The work only returns when nothing is left, so no other thread need join.
        --shared->running;
        m_finished.notify_all();
    }
}

} // namespace ti
