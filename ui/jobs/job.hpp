#pragma once

#include "core/base/control.hpp"

#include <QObject>

#include <atomic>
#include <memory>

namespace ti::ui {

/// Runs work off the GUI thread. Starting it again cancels the previous run and discards its result.
class Job : public QObject {
public:
    /// Drawing has its own thread pool, so that a long scan never delays the image.
    enum class Pool : std::uint8_t { Drawing, General };

    /// Receives the cause of a failure on the GUI thread. The cause is empty if the user cancelled.
    using OnFailure = std::function<void(const QString& cause)>;

    /// The failure handler is required, so that no error can be ignored by accident.
    Job(Pool pool, OnFailure onFailure, QObject* parent = nullptr);
    ~Job() override;

    /// `work(control)` runs on a worker, and must own all it touches. `done(result)` runs on the GUI thread.
    template <class Work, class Done>
    void start(const QString& label, Work work, Done done) {
        prepare(label, std::move(work), std::move(done));
        release();
    }

    /// Like `start`, but the work waits for `release`. Meanwhile it counts as running, and can be cancelled.
    template <class Work, class Done>
    void prepare(const QString& label, Work work, Done done) {
        registerRun(label, [work = std::move(work), done = std::move(done)](const Control& control) -> Finish {
            return [done, result = work(control)] { done(result); };
        });
    }

    /// Does nothing unless prepared work is waiting.
    void release();
    /// Cancels the running work without calling the failure handler.
    void stop();
    [[nodiscard]] bool running() const { return m_run != nullptr; }

private:
    friend class JobTracker;
    using Finish = std::function<void()>;
    struct Run {
        std::stop_source stop;
        std::atomic<double> progress = 0;
    };

    void registerRun(const QString& label, std::function<Finish(const Control&)> work);

    Pool m_pool;
    OnFailure m_onFailure;
    QString m_label;
    std::shared_ptr<Run> m_run;
    std::function<void()> m_waitingTask;
};

} // namespace ti::ui
