#pragma once

#include "core/inspector/inspector.hpp"
#include "ui/jobs/job.hpp"
#include "ui/state/notifications.hpp"

namespace ti::ui {

/// Runs one-off work, such as opening or saving, and reports its failures. Unlike with a `Job`, a new task does not
/// cancel an earlier one.
class BackgroundTasks : public QObject {
public:
    using Writer = std::function<void(const Inspector&, const Path&)>;

    /// `openFiles` lists the files that saving must never overwrite.
    BackgroundTasks(Notifications& notifications, std::function<std::vector<Path>()> openFiles)
        : m_notifications(notifications), m_openFiles(std::move(openFiles)) {}

    template <class Work, class Done>
    void run(const QString& label, Work work, const Done& done) {
        auto* owner = new QObject(this);
        const auto onFailure = [this, owner](const QString& cause) {
            owner->deleteLater();
            m_notifications.reportFailure(cause);
        };
        auto* job = new Job(Job::Pool::General, onFailure, owner);
        job->start(label, std::move(work), [owner, done](const auto& result) {
            owner->deleteLater();
            done(result);
        });
    }

    /// Writes a file in the background. On success, it tells the user and calls `then`.
    void save(const QString& path, const Writer& writer, const std::function<void()>& then = {});

private:
    Notifications& m_notifications;
    std::function<std::vector<Path>()> m_openFiles;
};

} // namespace ti::ui
