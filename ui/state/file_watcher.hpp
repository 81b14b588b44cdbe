#pragma once

#include "ui/state/document.hpp"

#include <QFileSystemWatcher>

namespace ti::ui {

/// Tells each document when its file may have changed.
class FileWatcher : public QObject {
public:
    explicit FileWatcher(const std::vector<Document*>& documents);

    /// Call it when a document has been read for the first time, or closed.
    void update();

private:
    void notice(const QString& changed) const;

    const std::vector<Document*>& m_documents;
    QFileSystemWatcher m_watcher;
};

} // namespace ti::ui
