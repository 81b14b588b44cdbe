// What the Python package loads with ctypes, so that one wheel serves every Python. It is private to the package.
//
// A call runs on a thread of its own, while Python waits for it in short turns and so can handle Ctrl+C between them.

#include "app/native/answer.hpp"

#include <future>

namespace ti::native {

struct Call {
    std::stop_source stop;
    std::future<std::string> running; ///< Destroying it waits for the thread.
    std::string text;                 ///< The answer, or why there is none.
};

enum class Progress : int { Running, Answered, Refused }; // NOLINT(performance-enum-size): C's int.

} // namespace ti::native

using ti::native::Call;
using ti::native::Progress;

#pragma GCC visibility push(default)
extern "C" {

/// Null if there is no memory.
Call* tinspectBegin() noexcept {
    try {
        return new Call;
    } catch (const std::bad_alloc&) {
        return nullptr;
    }
}

/// Starts the work the first time, and then waits for at most `milliseconds`.
Progress tinspectWait(Call* call, const char* request, int milliseconds) noexcept {
    try {
        if (!call->running.valid())
            call->running = std::async(std::launch::async, ti::native::answer, std::string(request),
                                       ti::Control{call->stop.get_token()});
        if (call->running.wait_for(std::chrono::milliseconds(milliseconds)) != std::future_status::ready)
            return Progress::Running;
        call->text = call->running.get();
        return Progress::Answered;
    } catch (const std::exception& error) {
        call->text = error.what();
        return Progress::Refused;
    }
}

const char* tinspectText(const Call* call) noexcept {
    return call->text.c_str();
}

/// Stops the work, and returns once nothing reads the caller's arrays any more.
void tinspectEnd(Call* call) noexcept {
    call->stop.request_stop();
    delete call;
}
}
#pragma GCC visibility pop
