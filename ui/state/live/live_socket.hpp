#pragma once

#include "ui/state/live/live_inbox.hpp"

#include <QLocalServer>

#include <functional>

namespace ti::ui {

/// A local socket that only this user can reach.
/// A message is one line of JSON, {"version": 1, "tensors": [{"name": ..., "size": ...}]}, and then each tensor's
/// bytes in a format that we read. Two tensors are compared. With "unnamed": true, later ones may push them out. With
/// "trace": true, the one file is a trace and "arguments" are its script's, and with "cpp": true, fixes are in C++. The
/// answer is "ok" or a cause, on one line.
class LiveSocket : public QLocalServer {
public:
    /// Stays idle if another window is already listening. `take` is called on this object's thread.
    explicit LiveSocket(std::function<void(LiveMessage)> take);

private:
    void serve(QLocalSocket* socket);

    std::function<void(LiveMessage)> m_take;
};

} // namespace ti::ui
