#include "core/platform/parallel.hpp"

#include <QTest>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <latch>
#include <mutex>
#include <set>
#include <thread>

using namespace ti;

class ParallelTest : public QObject {
    Q_OBJECT

    static Index sumBelow(Index count) {
        std::atomic<Index> sum = 0;
        parallelFor(count, {}, [&](Index number) { sum += number; });
        return sum;
    }

    /// The kernel's ids, which unlike pthread's are not reused at once. Both tasks wait, so a second thread must come.
    static std::set<pid_t> twoThreadsAtOnce() {
        std::latch bothRunning(2);
        std::mutex mutex;
        std::set<pid_t> threads;
        parallelFor(2, {}, [&](Index) {
            bothRunning.arrive_and_wait();
            const std::scoped_lock lock(mutex);
            threads.insert(gettid());
        });
        return threads;
    }

private slots:
    void everyTaskRunsOnce() {
        for (const Index count : {0, 1, 2, 1000})
            QCOMPARE(sumBelow(count), count * (count - 1) / 2);
    }

    void theThreadsAreKept() {
        const unsigned cores = std::thread::hardware_concurrency();
        if (cores < 2)
            QSKIP("One core gets no helper.");
        std::set<pid_t> threads;
        for (unsigned call = 0; call < 2 * cores; ++call)
            threads.merge(twoThreadsAtOnce());
        QVERIFY(threads.size() >= 2 && threads.size() <= cores);
    }

    void callsMayNestAndOverlap() {
        std::atomic<Index> total = 0;
        {
            std::vector<std::jthread> callers;
            for (int caller = 0; caller < 4; ++caller)
                callers.emplace_back([&] { parallelFor(50, {}, [&](Index) { total += sumBelow(10); }); });
        }
        QCOMPARE(total.load(), 4 * 50 * 45);
    }

    void aFailureReachesTheCallerAndLeavesThePoolWhole() {
        const auto failAtSeven = [](Index number) {
            if (number == 7)
                throw std::range_error("seven");
        };
        QVERIFY_THROWS_EXCEPTION(std::range_error, parallelFor(100, {}, failAtSeven));
        QCOMPARE(sumBelow(100), 4950);
    }

    void aStopEndsItEarly() {
        std::stop_source stop;
        std::atomic<Index> done = 0;
        const auto work = [&](Index) {
            stop.request_stop();
            ++done;
        };
        QVERIFY_THROWS_EXCEPTION(Cancelled, parallelFor(1000, {stop.get_token()}, work));
        QVERIFY(done <= std::thread::hardware_concurrency());
    }

    void theChildOfAForkGetsThreadsOfItsOwn() {
#ifdef __SANITIZE_THREAD__
        QSKIP("ThreadSanitizer allows no new thread after a fork.");
#endif
        if (std::thread::hardware_concurrency() < 2)
            QSKIP("One core gets no helper.");
        QCOMPARE(twoThreadsAtOnce().size(), 2U);
        const pid_t child = fork();
        if (child == 0) {
            alarm(60); // Ends a hang.
            _exit(twoThreadsAtOnce().size() == 2 && sumBelow(100) == 4950 ? 0 : 1);
        }
        int status = -1;
        QCOMPARE(waitpid(child, &status, 0), child);
        QCOMPARE(status, 0);
    }
};

QTEST_GUILESS_MAIN(ParallelTest)
#include "parallel_test.moc"
