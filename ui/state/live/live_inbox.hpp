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
    QStringList arguments; ///< Those of a traced script, with the secrets that its trace leaves out.
};

/// Says which of the tensors with no name are kept, when it is asked about each from the latest back.
class PassingAllowance {
public:
    [[nodiscard]] bool keeps(Index bytes);

private:
    Index m_count = 0;
    Index m_bytes = 0;
};

/// What has been received and is not yet open. Any thread may use it.
class LiveInbox {
public:
    /// Drops what the window would replace or close at once, so that a fast loop fills no memory.
    void put(LiveMessage message);
    [[nodiscard]] std::optional<LiveMessage> take();

private:
    std::mutex m_mutex;
    std::deque<LiveMessage> m_messages;
};

} // namespace ti::ui
