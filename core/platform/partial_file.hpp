#pragma once

#include "core/base/path.hpp"
#include "core/platform/descriptor.hpp"

namespace ti {

/// A temporary file that replaces its target once it is complete. Until then it has no name, so that even SIGKILL
/// leaves nothing behind. Where the file system has no unnamed files, as on NFS, it is a hidden file that the
/// destructor removes. Failures are thrown as `std::system_error`.
class PartialFile {
public:
    /// Installs handlers that also remove such files when SIGINT, SIGTERM or SIGHUP ends the program. A process's
    /// signals belong to its main program, so the library never calls it.
    static void removeOnSignals();

    /// Starts with the mode of `target` and, where that is allowed, with its owner.
    explicit PartialFile(Path target);
    PartialFile(const PartialFile&) = delete;
    PartialFile& operator=(const PartialFile&) = delete;
    ~PartialFile();

    void write(std::string_view bytes) const { writeAll(m_file.number(), bytes); }
    void replaceTarget();

private:
    Path m_target;
    Path m_path;
    int m_slot = -1;
    Descriptor m_file;
    bool m_hasName = false;
};

} // namespace ti
