#pragma once

#include "core/base/control.hpp"
#include "core/platform/descriptor.hpp"

#include <chrono>
#include <memory>
#include <string>

namespace ti {

/// A program that reads requests on its standard input and answers on its standard output. The destructor kills it.
/// Each call rejects if the program has ended or the time is up, and can be cancelled.
class ChildProcess {
public:
    /// The program is looked for on PATH. Null if there is none.
    [[nodiscard]] static std::unique_ptr<ChildProcess> start(std::vector<std::string> command);
    ChildProcess(int id, Descriptor socket) : m_id(id), m_socket(std::move(socket)) {}
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess();

    /// The time that all later calls may take together.
    void setTimeLimit(std::chrono::seconds time);
    void write(std::string_view bytes, const Control& control);
    [[nodiscard]] std::string readLine(const Control& control);
    [[nodiscard]] std::string read(Index count, const Control& control);

private:
    void waitUntilReady(short event, const Control& control) const;
    [[nodiscard]] Index receive(std::span<char> room, const Control& control);

    int m_id;
    Descriptor m_socket;
    std::chrono::seconds m_timeLimit{0};
    std::chrono::steady_clock::time_point m_deadline;
    std::string m_unread;
};

} // namespace ti
