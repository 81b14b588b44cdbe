#pragma once

#include <QObject>
#include <QThreadPool>

#include <set>

namespace ti::ui {

class Job;

/// Tracks all running jobs and owns their thread pools. The status bar shows their progress.
class JobTracker : public QObject {
    Q_OBJECT
public:
    [[nodiscard]] static JobTracker& instance();

    [[nodiscard]] bool idle() const { return m_jobs.empty(); }
    [[nodiscard]] bool drawing() const;
    /// Describes the running jobs that have a label, and is empty if there are none.
    [[nodiscard]] QString label() const;
    [[nodiscard]] double progress() const;
    void cancelLabelled();
    /// Stops everything and waits for the workers. Call before the application ends.
    void shutDown();

signals:
    void changed();

private:
    friend class Job;
    JobTracker();

    std::set<Job*> m_jobs;
    QThreadPool m_drawingPool;
    QThreadPool m_generalPool;
};

} // namespace ti::ui
