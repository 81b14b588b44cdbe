#pragma once

#include "core/base/control.hpp"
#include "core/tensor/tensor.hpp"

#include <condition_variable>
#include <mutex>

namespace ti::native {

/// How a call's thread has Python run a live model. That is done on the caller's own thread, where its device, its
/// autocast and Ctrl+C apply.
class Questions {
public:
    /// Waits for the reply. Rejects with Python's error if there was one.
    [[nodiscard]] std::vector<Tensor> ask(std::string question, const Control& control);
    /// Says that no more will come.
    void close();

    /// Waits until there is a question, or there will be none, or the time is up.
    [[nodiscard]] std::optional<std::string> next(std::chrono::milliseconds patience);
    [[nodiscard]] bool isClosed();
    /// JSON with an `error`, or with `arrays` as an input has them. They are copied.
    void reply(const std::string& answer);

private:
    struct Reply {
        std::vector<Tensor> outputs;
        std::string error;
    };

    std::mutex m_mutex;
    std::condition_variable_any m_changed;
    std::optional<std::string> m_question;
    std::optional<Reply> m_reply;
    bool m_closed = false;
};

} // namespace ti::native
