#pragma once

#include "core/base/control.hpp"
#include "core/tensor/tensor.hpp"

#include <nlohmann/json.hpp>

#include <condition_variable>
#include <mutex>

namespace ti::native {

/// Lets a call's worker thread ask Python to run a model. Python runs it on the caller's own thread, where the caller's
/// device, autocast and Ctrl+C apply.
class ModelCallbacks {
public:
    struct Reply {
        std::vector<Tensor> arrays;
        nlohmann::json fields; ///< The whole reply.
    };

    /// Waits for the reply. Rejects with Python's error if there was one.
    [[nodiscard]] Reply ask(std::string runRequest, const Control& control);
    /// Signals that no more requests will come.
    void close();

    /// Waits until there is a request, the queue is closed, or the time is up.
    [[nodiscard]] std::optional<std::string> next(std::chrono::milliseconds patience);
    [[nodiscard]] bool isClosed();
    /// Takes JSON with an `error`, or with `arrays` in the same form as an input's. The arrays are copied.
    void reply(const std::string& replyJson);

private:
    std::mutex m_mutex;
    std::condition_variable_any m_changed;
    std::optional<std::string> m_runRequest;
    std::optional<Reply> m_reply;
    bool m_closed = false;
};

} // namespace ti::native
