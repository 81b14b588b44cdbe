#include "core/platform/child_process.hpp"

#include "core/base/error.hpp"

#include <csignal>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace ti {
namespace {

[[noreturn]] void rejectAsEnded() {
    reject("the process that ran it crashed or ran out of memory");
}

bool mayTryAgain() {
    return errno == EAGAIN || errno == EINTR;
}

} // namespace

std::unique_ptr<ChildProcess> ChildProcess::start(std::vector<std::string> command) {
    // A socket, since writing to a pipe whose reader has died would raise a signal in our own process.
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        reject("no process can be started: {}", std::generic_category().message(errno));
    Descriptor ours(ends[0]);
    const Descriptor theirs(ends[1]);
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, theirs.number(), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, theirs.number(), STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    std::vector<char*> arguments;
    for (std::string& word : command)
        arguments.push_back(word.data());
    arguments.push_back(nullptr);
    pid_t id = 0;
    const int failure = posix_spawnp(&id, arguments[0], &files, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&files);
    return failure == 0 ? std::make_unique<ChildProcess>(id, std::move(ours)) : nullptr;
}

ChildProcess::~ChildProcess() {
    m_socket.close();
    // Only a running child is killed. If the host program ignores SIGCHLD, an ended child is reaped at once, and its
    // id may belong to another process by now.
    if (waitpid(m_id, nullptr, WNOHANG) != 0)
        return;
    kill(m_id, SIGKILL);
    while (waitpid(m_id, nullptr, 0) < 0 && errno == EINTR) {
    }
}

void ChildProcess::setTimeLimit(std::chrono::seconds time) {
    m_timeLimit = time;
    m_deadline = std::chrono::steady_clock::now() + time;
}

void ChildProcess::waitUntilReady(short event, const Control& control) const {
    // Short enough for a cancel to feel immediate.
    constexpr int kPollMilliseconds = 30;
    pollfd watched{m_socket.number(), event, 0};
    while (true) {
        control.throwIfCancelled();
        if (std::chrono::steady_clock::now() > m_deadline)
            reject("it was stopped after {} s with no answer", m_timeLimit.count());
        if (poll(&watched, 1, kPollMilliseconds) > 0)
            return;
    }
}

void ChildProcess::write(std::string_view bytes, const Control& control) {
    while (!bytes.empty()) {
        waitUntilReady(POLLOUT, control);
        const ssize_t sent = send(m_socket.number(), bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
        if (sent < 0 && !mayTryAgain())
            rejectAsEnded();
        bytes.remove_prefix(std::max<ssize_t>(sent, 0));
    }
}

Index ChildProcess::receive(std::span<char> room, const Control& control) {
    waitUntilReady(POLLIN, control);
    const ssize_t received = recv(m_socket.number(), room.data(), room.size(), MSG_DONTWAIT);
    if (received == 0 || (received < 0 && !mayTryAgain()))
        rejectAsEnded();
    return std::max<ssize_t>(received, 0);
}

std::string ChildProcess::readLine(const Control& control) {
    std::array<char, 1 << 16> chunk{};
    while (m_unread.find('\n') == std::string::npos)
        m_unread.append(chunk.data(), receive(chunk, control));
    return read(static_cast<Index>(m_unread.find('\n')) + 1, control);
}

std::string ChildProcess::read(Index count, const Control& control) {
    std::string taken = m_unread.substr(0, count);
    m_unread.erase(0, count);
    Index filled = std::ssize(taken);
    taken.resize(count);
    while (filled < count)
        filled += receive(std::span(taken).subspan(filled), control);
    return taken;
}

} // namespace ti
