#include "core/platform/partial_file.hpp"

#include <fmt/core.h>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <climits>
#include <csignal>

namespace ti {
namespace {

/// A signal handler may take no lock and follow no pointer that could be freed, so the names of the files to remove
/// are kept in a fixed table.
struct PendingName {
    enum class State : std::uint8_t { Free, Taken, Filled };

    std::atomic<State> state;
    std::array<char, PATH_MAX> text;
};

/// More than the window ever writes at once.
std::array<PendingName, 16> pendingNames;

/// Returns the slot, or -1 if there is no room.
int addPendingName(const std::string& name) {
    for (int slot = 0; slot < std::ssize(pendingNames) && name.size() < PATH_MAX; ++slot) {
        PendingName& pending = pendingNames[slot];
        auto expected = PendingName::State::Free;
        if (!pending.state.compare_exchange_strong(expected, PendingName::State::Taken))
            continue;
        pending.text[name.copy(pending.text.data(), name.size())] = '\0';
        pending.state = PendingName::State::Filled;
        return slot;
    }
    return -1;
}

void dropPendingName(int slot) {
    // If a signal handler is using the slot, it must not be freed.
    auto expected = PendingName::State::Filled;
    if (slot >= 0)
        pendingNames[slot].state.compare_exchange_strong(expected, PendingName::State::Free);
}

void onEndingSignal(int signal) {
    for (PendingName& pending : pendingNames) {
        auto expected = PendingName::State::Filled;
        if (pending.state.compare_exchange_strong(expected, PendingName::State::Taken))
            unlink(pending.text.data());
    }
    // Ends by the same signal, so that a shell's loop stops too.
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

/// Not from std::random_device, which the wheel's libstdc++ cannot serve on an older glibc.
std::uint32_t randomNumber() {
    std::uint32_t number = 0;
    if (getentropy(&number, sizeof(number)) != 0)
        throwLastError();
    return number;
}

constexpr const char* kOpenFiles = "/proc/self/fd";

/// Negative if the file system has no unnamed files, or if /proc, which is needed to name one later, is missing.
int openUnnamedIn(const Path& folder, mode_t mode) {
    return access(kOpenFiles, F_OK) == 0 ? open((folder / ".").c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, mode) : -1;
}

} // namespace

void PartialFile::removeOnSignals() {
    // A write past the limit on file size then returns an error instead of ending the program.
    std::signal(SIGXFSZ, SIG_IGN);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        struct sigaction action {};
        // A signal that is ignored, as under nohup, stays so.
        if (sigaction(signal, nullptr, &action) != 0 || action.sa_handler != SIG_DFL)
            continue;
        action.sa_handler = onEndingSignal;
        sigfillset(&action.sa_mask);
        sigaction(signal, &action, nullptr);
    }
}

PartialFile::PartialFile(Path target)
    : m_target(std::move(target)),
      m_path(m_target.parent_path() / fmt::format(".tensor-inspector-{:08x}.part", randomNumber())),
      m_slot(addPendingName(m_path.native())) {
    struct stat old {};
    const bool replaces = stat(m_target.c_str(), &old) == 0;
    const mode_t mode = replaces ? old.st_mode & ACCESSPERMS : DEFFILEMODE;
    m_file = Descriptor(openUnnamedIn(m_target.parent_path(), mode));
    m_hasName = !m_file.isOpen();
    if (m_hasName)
        m_file = Descriptor(open(m_path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode));
    if (!m_file.isOpen()) {
        dropPendingName(m_slot);
        throwLastError();
    }
    if (!replaces)
        return;
    // Only root may change a file's owner, and some file systems have no modes, so both failures are ignored.
    [[maybe_unused]] const bool keptGroup =
        fchown(m_file.number(), old.st_uid, old.st_gid) == 0 || fchown(m_file.number(), geteuid(), old.st_gid) == 0;
    fchmod(m_file.number(), mode); // The umask may have taken bits away.
}

PartialFile::~PartialFile() {
    m_file.close(); // First, since NFS keeps a file that is removed while it is open.
    unlink(m_path.c_str());
    dropPendingName(m_slot);
}

void PartialFile::replaceTarget() {
    const std::string unnamed = fmt::format("{}/{}", kOpenFiles, m_file.number());
    if (!m_hasName && linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, m_path.c_str(), AT_SYMLINK_FOLLOW) != 0)
        throwLastError();
    if (!m_file.close())
        throwLastError();
    std::filesystem::rename(m_path, m_target);
}

} // namespace ti
