#include "ui/state/background_tasks.hpp"

#include "ui/jobs/qt_path.hpp"

#include <QFileInfo>

namespace ti::ui {

void BackgroundTasks::save(const QString& path, const Writer& writer, const std::function<void()>& then) {
    const auto work = [path, writer, openFiles = m_openFiles()](const Control& control) {
        writer(Inspector(control, openFiles), pathOfQs(path));
        return path;
    };
    run(QObject::tr("Saving %1").arg(QFileInfo(path).fileName()), work, [this, then](const QString& written) {
        emit m_notifications.statusMessage(QObject::tr("Saved %1").arg(written));
        if (then)
            then();
    });
}

} // namespace ti::ui
