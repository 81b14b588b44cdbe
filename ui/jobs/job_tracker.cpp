#include "ui/jobs/job_tracker.hpp"

#include "ui/jobs/job.hpp"

#include <QPointer>

namespace ti::ui {

JobTracker::JobTracker() {
    // Each job is already parallel. Running a few at once keeps a small file from waiting for a large one.
    m_generalPool.setMaxThreadCount(4);
    m_drawingPool.setMaxThreadCount(3);
}

JobTracker& JobTracker::instance() {
    static JobTracker tracker;
    return tracker;
}

bool JobTracker::drawing() const {
    return std::ranges::any_of(m_jobs, [](const Job* job) { return job->m_pool == Job::Pool::Drawing; });
}

QString JobTracker::label() const {
    QStringList labels;
    for (const Job* job : m_jobs)
        if (!job->m_label.isEmpty())
            labels << job->m_label;
    return labels.size() > 1 ? tr("%1, and %2 more").arg(labels[0]).arg(labels.size() - 1) : labels.value(0);
}

double JobTracker::progress() const {
    double sum = 0;
    double count = 0;
    for (const Job* job : m_jobs) {
        sum += job->m_label.isEmpty() ? 0 : job->m_run->progress.load();
        count += job->m_label.isEmpty() ? 0 : 1;
    }
    return count > 0 ? sum / count : 0;
}

void JobTracker::cancelLabelled() {
    for (const QPointer<Job>& job : std::vector<QPointer<Job>>(m_jobs.begin(), m_jobs.end())) {
        if (!job || job->m_label.isEmpty())
            continue;
        job->stop();
        job->m_onFailure({});
    }
}

void JobTracker::shutDown() {
    while (!m_jobs.empty())
        (*m_jobs.begin())->stop();
    m_generalPool.waitForDone();
    m_drawingPool.waitForDone();
}

} // namespace ti::ui
