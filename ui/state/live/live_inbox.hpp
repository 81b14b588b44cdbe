#pragma once

#include "core/tensor/bytes.hpp"

#include <QStringList>

#include <deque>
#include <mutex>
#include <optional>

namespace ti::ui {

/// One tensor that was sent, or two to compare.
struct LiveMessage {
    QStringList names;
    std::vector<Buffer> payloads;
    bool unnamed = false;
    bool isTrace = false;
    bool isFromCpp = false;
    /// The arguments of a traced script, including the secrets that its trace leaves out.
    QStringList arguments;
};

/// Limits the number and total size of the tensors that were sent without a name. Call `keeps` for each, newest first.
class UnnamedTensorLimit {
public:
    [[nodiscard]] bool keeps(Index bytes);

private:
    Index m_count = 0;
    Index m_bytes = 0;
};

/// A thread-safe queue of the messages that have been received but not yet opened.
class LiveInbox {
public:
    /// Drops queued messages that the window would replace or close at once, so that a fast loop cannot fill the
    /// memory.
    void put(LiveMessage message);
    [[nodiscard]] std::optional<LiveMessage> take();

private:
    std::mutex m_mutex;
    std::deque<LiveMessage> m_messages;
};

} // namespace ti::ui
