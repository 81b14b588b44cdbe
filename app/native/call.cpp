// What the Python package loads with ctypes, so that one wheel serves every Python. It is private to the package.
//
// A call runs on its own thread. Python waits for it in short intervals, and so can handle Ctrl+C between them.

#include "app/native/handle_request.hpp"

#include <future>

namespace ti::native {

struct Call {
    std::stop_source stop;
    ModelCallbacks callbacks;
    std::future<std::string> running; ///< Destroying it waits for the thread.
    std::string text;                 ///< The result, an error message, or a request to run the model.

    std::string work(const std::string& request) {
        const std::unique_ptr<ModelCallbacks, void (*)(ModelCallbacks*)> closer(
            &callbacks, [](ModelCallbacks* open) { open->close(); });
        return handleRequest(request, callbacks, {stop.get_token()});
    }
};

enum class Progress : int { Running, Done, Failed, NeedsModelRun }; // NOLINT(performance-enum-size): C's int.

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
            call->running = std::async(std::launch::async, &Call::work, call, std::string(request));
        if (std::optional<std::string> runRequest = call->callbacks.next(std::chrono::milliseconds(milliseconds))) {
            call->text = std::move(*runRequest);
            return Progress::NeedsModelRun;
        }
        if (!call->callbacks.isClosed())
            return Progress::Running;
        call->text = call->running.get();
        return Progress::Done;
    } catch (const std::exception& error) {
        call->text = error.what();
        return Progress::Failed;
    }
}

/// Replies to the request that `tinspectText` gives. An invalid reply ends the call.
void tinspectReply(Call* call, const char* replyJson) noexcept {
    try {
        call->callbacks.reply(replyJson);
    } catch (const std::exception&) {
        call->stop.request_stop();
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
