#include "ui/state/file_watcher.hpp"

#include <QFileInfo>
#include <QSet>

namespace ti::ui {

FileWatcher::FileWatcher(const std::vector<Document*>& documents) : m_documents(documents) {
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, this, &FileWatcher::notice);
    // The folder is watched too, since a file that is replaced or deleted drops out of the watch.
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, [this](const QString& folder) {
        update();
        notice(folder);
    });
}

void FileWatcher::notice(const QString& changed) const {
    for (Document* document : m_documents) {
        const QString& path = document->origin().path;
        if (path.isEmpty())
            continue;
        if (path == changed || QFileInfo(path).path() == changed)
            document->noticeChange();
    }
}

void FileWatcher::update() {
    QSet<QString> wanted;
    for (const Document* document : m_documents)
        if (const QString& path = document->origin().path; !path.isEmpty() && document->content().source)
            wanted << path << QFileInfo(path).path();
    for (const QString& path : m_watcher.files() + m_watcher.directories())
        if (!wanted.remove(path))
            m_watcher.removePath(path);
    for (const QString& path : wanted)
        m_watcher.addPath(path);
}

} // namespace ti::ui
