#include "ui/jobs/job.hpp"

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
    Activity::instance().m_jobs.erase(this);
    QMetaObject::invokeMethod(&Activity::instance(), &Activity::changed, Qt::QueuedConnection);
}

void Job::launch(const QString& label, std::function<Finish(const Control&)> work) {
    stop();
    Activity& activity = Activity::instance();
    m_label = label;
    m_run = std::make_shared<Run>();
    activity.m_jobs.insert(this);
    auto task = [self = QPointer(this), run = m_run, work = std::move(work)] {
        Finish finish;
        QString failure;
        try {
            const Control control{run->stop.get_token(), [&](double share) { run->progress = share; }};
            control.throwIfCancelled();
            finish = work(control);
        } catch (const std::exception& error) { // Here, because Qt would lose the message.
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
    (m_lane == Lane::Frames ? activity.m_frames : activity.m_files).start(std::move(task));
    emit activity.changed();
}

Activity::Activity() {
    // Each job spreads over the cores by itself. A few at once let a small file overtake a large one.
    m_files.setMaxThreadCount(4);
    m_frames.setMaxThreadCount(3);
}

Activity& Activity::instance() {
    static Activity activity;
    return activity;
}

bool Activity::drawing() const {
    return std::ranges::any_of(m_jobs, [](const Job* job) { return job->m_lane == Job::Lane::Frames; });
}

QString Activity::label() const {
    QStringList labels;
    for (const Job* job : m_jobs)
        if (!job->m_label.isEmpty())
            labels << job->m_label;
    return labels.size() > 1 ? tr("%1, and %2 more").arg(labels[0]).arg(labels.size() - 1) : labels.value(0);
}

double Activity::progress() const {
    double sum = 0;
    double count = 0;
    for (const Job* job : m_jobs) {
        sum += job->m_label.isEmpty() ? 0 : job->m_run->progress.load();
        count += job->m_label.isEmpty() ? 0 : 1;
    }
    return count > 0 ? sum / count : 0;
}

void Activity::cancelLabelled() {
    for (const QPointer<Job>& job : std::vector<QPointer<Job>>(m_jobs.begin(), m_jobs.end())) {
        if (!job || job->m_label.isEmpty())
            continue;
        job->stop();
        job->m_onFailure({});
    }
}

void Activity::shutDown() {
    while (!m_jobs.empty())
        (*m_jobs.begin())->stop();
    m_files.waitForDone();
    m_frames.waitForDone();
}

} // namespace ti::ui
