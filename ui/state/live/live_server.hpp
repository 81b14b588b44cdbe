#pragma once

#include "ui/state/live/live_inbox.hpp"
#include "ui/state/workspace.hpp"

#include <QThread>

namespace ti::ui {

/// Opens the tensors that the Python package and the gdb script send. They are received on a thread of their own, so
/// that the sender never waits for the window.
class LiveServer : public QObject {
public:
    /// Stays idle if another window is already listening.
    explicit LiveServer(Workspace& workspace);
    LiveServer(const LiveServer&) = delete;
    LiveServer& operator=(const LiveServer&) = delete;
    ~LiveServer() override;

private:
    void openNext();

    Workspace& m_workspace;
    LiveInbox m_inbox;
    QThread m_thread;
};

/// Closes the oldest unnamed tensors, so that a loop that shows tensors cannot fill the memory.
void closeOldUnnamedTensors(Workspace& workspace);

} // namespace ti::ui
