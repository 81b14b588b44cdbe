#include "ui/jobs/job.hpp"

#include "ui/jobs/job_tracker.hpp"

#include <QPointer>

namespace ti::ui {

Job::Job(Pool pool, OnFailure onFailure, QObject* parent)
    : QObject(parent), m_pool(pool), m_onFailure(std::move(onFailure)) {
    if (!m_onFailure)
        throw std::invalid_argument("a job needs a failure handler");
}

Job::~Job() {
    stop();
}

void Job::stop() {
    if (!m_run)
        return;
    m_run->stop.request_stop();
    m_run.reset();
    m_waitingTask = nullptr;
    JobTracker::instance().m_jobs.erase(this);
    QMetaObject::invokeMethod(&JobTracker::instance(), &JobTracker::changed, Qt::QueuedConnection);
}

void Job::registerRun(const QString& label, std::function<Finish(const Control&)> work) {
    stop();
    m_label = label;
    m_run = std::make_shared<Run>();
    JobTracker::instance().m_jobs.insert(this);
    m_waitingTask = [self = QPointer(this), run = m_run, work = std::move(work)] {
        Finish finish;
        QString failure;
        try {
            const Control control{run->stop.get_token(), [&](double share) { run->progress = share; }};
            control.throwIfCancelled();
            finish = work(control);
        } catch (const std::exception& error) {
            // It is caught on the worker, because Qt would lose the message.
            failure = QString::fromUtf8(error.what());
        }
        QMetaObject::invokeMethod(
            &JobTracker::instance(),
            [self, run, finish, failure] {
                if (!self || self->m_run != run)
                    return;
                self->stop();
                if (finish)
                    finish();
                else
                    self->m_onFailure(failure);
            },
            Qt::QueuedConnection);
    };
    emit JobTracker::instance().changed();
}

void Job::release() {
    JobTracker& tracker = JobTracker::instance();
    if (m_waitingTask)
        (m_pool == Pool::Drawing ? tracker.m_drawingPool : tracker.m_generalPool)
            .start(std::exchange(m_waitingTask, {}));
}

} // namespace ti::ui
