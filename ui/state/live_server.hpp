#pragma once

#include "ui/state/workspace.hpp"

#include <QLocalServer>

namespace ti::ui {

/// Takes tensors from the Python package, over a local socket that only this user can reach.
/// A message is one line of JSON, {"version": 1, "tensors": [{"name": ..., "size": ...}]}, and then each tensor's
/// bytes in a format that we read. Two tensors are compared. With "unnamed": true, later ones may push them out. The
/// answer is "ok" or a cause, on one line.
class LiveServer : public QObject {
public:
    /// Stays idle if another window is already listening.
    explicit LiveServer(Workspace& workspace);

private:
    void serve(QLocalSocket* socket);

    Workspace& m_workspace;
    QLocalServer m_server;
};

/// Keeps a loop that shows tensors with no name from filling the memory.
void closeOldPassingDocuments(Workspace& workspace);

} // namespace ti::ui
