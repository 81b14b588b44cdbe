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
std::atomic<ThreadPool*> current = nullptr;

/// Registered at load, since a fork in the middle of a lazy registration would leave the child waiting for it.
[[maybe_unused]] const int forgetAfterFork = pthread_atfork(nullptr, nullptr, [] { current = nullptr; });

} // namespace

ThreadPool& ThreadPool::instance() {
    ThreadPool* pool = current;
    if (pool != nullptr)
        return *pool;
    auto* fresh = new ThreadPool;
    if (!current.compare_exchange_strong(pool, fresh)) {
        delete fresh;
        return *pool;
    }
    fresh->startThreads();
    return *fresh;
}

void ThreadPool::startThreads() {
    // The caller of `share` works too.
    const unsigned helpers = std::clamp(std::thread::hardware_concurrency(), 1U, kMostThreads) - 1;
    try {
        for (unsigned started = 0; started < helpers; ++started)
            std::thread([this] { serve(); }).detach();
    } catch (const std::system_error&) {
        return; // Under a limit on threads, fewer helpers only make the work slower.
    }
}

void ThreadPool::share(const std::function<void()>& work, Index helpers) {
    Offer offer{&work, helpers};
    std::unique_lock lock(m_mutex);
    m_offers.push_back(&offer);
    lock.unlock();
    m_offered.notify_all();

    work();

    lock.lock();
    std::erase(m_offers, &offer);
    m_finished.wait(lock, [&] { return offer.running == 0; });
}

void ThreadPool::serve() {
    std::unique_lock lock(m_mutex);
    for (;;) {
        m_offered.wait(lock, [this] { return !m_offers.empty(); });
        Offer* offer = m_offers.front();
        if (++offer->running >= offer->wanted)
            std::erase(m_offers, offer);
        lock.unlock();

        (*offer->work)();

        lock.lock();
        std::erase(m_offers, offer); // One that returns has found nothing left to do.
        --offer->running;
        m_finished.notify_all();
    }
}

} // namespace ti
