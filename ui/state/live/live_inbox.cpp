#include "ui/state/live/live_inbox.hpp"

namespace ti::ui {

bool UnnamedTensorLimit::keeps(Index bytes) {
    // This is more tensors than the list shows at once, in the memory of a few large batches.
    constexpr Index kMostTensors = 32;
    constexpr Index kMostBytes = 256 << 20;
    constexpr Index kAlwaysKept = 2; // Two tensors that are sent for a comparison must both stay.
    m_bytes += bytes;
    ++m_count;
    return m_count <= kAlwaysKept || (m_count <= kMostTensors && m_bytes <= kMostBytes);
}

void LiveInbox::put(LiveMessage message) {
    const std::scoped_lock lock(m_mutex);
    std::erase_if(m_messages, [&](const LiveMessage& earlier) { return earlier.names == message.names; });
    m_messages.push_back(std::move(message));
    UnnamedTensorLimit limit;
    for (Index at = std::ssize(m_messages) - 1; at >= 0; --at) {
        const LiveMessage& waiting = m_messages[at];
        const auto isKept = [&](const Buffer& payload) { return limit.keeps(payload.size()); };
        if (waiting.unnamed && !std::ranges::all_of(waiting.payloads, isKept))
            m_messages.erase(m_messages.begin() + at);
    }
}

std::optional<LiveMessage> LiveInbox::take() {
    const std::scoped_lock lock(m_mutex);
    if (m_messages.empty())
        return std::nullopt;
    LiveMessage first = std::move(m_messages.front());
    m_messages.pop_front();
    return first;
}

} // namespace ti::ui
