#include "ui/jobs/job.hpp"

#include "ui/jobs/activity.hpp"

#include <QPointer>

namespace ti::ui {

Job::Job(Lane lane, OnFailure onFailure, QObject* parent)
    : QObject(parent), m_lane(lane), m_onFailure(std::move(onFailure)) {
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
    Activity::instance().m_jobs.erase(this);
    QMetaObject::invokeMethod(&Activity::instance(), &Activity::changed, Qt::QueuedConnection);
}

void Job::enlist(const QString& label, std::function<Finish(const Control&)> work) {
    stop();
    m_label = label;
    m_run = std::make_shared<Run>();
    Activity::instance().m_jobs.insert(this);
    m_waitingTask = [self = QPointer(this), run = m_run, work = std::move(work)] {
        Finish finish;
        QString failure;
        try {
            const Control control{run->stop.get_token(), [&](double share) { run->progress = share; }};
            control.throwIfCancelled();
            finish = work(control);
            // It is caught on the worker, because Qt would lose the message.
        } catch (const std::exception& error) {
            failure = QString::fromUtf8(error.what());
        }
        QMetaObject::invokeMethod(
            &Activity::instance(),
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
    emit Activity::instance().changed();
}

void Job::release() {
    Activity& activity = Activity::instance();
    if (m_waitingTask)
        (m_lane == Lane::Frames ? activity.m_frames : activity.m_files).start(std::exchange(m_waitingTask, {}));
}

} // namespace ti::ui
