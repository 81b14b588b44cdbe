#pragma once

#include "core/base/path.hpp"

#include <optional>
#include <vector>

/// The process that we run in, and its user.
namespace ti {

/// Empty if it is not set.
[[nodiscard]] std::string environmentVariable(const char* name);
/// The running program, and the file that holds our code. In a Python process, the second is a library.
[[nodiscard]] std::vector<Path> ownBinaries();
/// Makes the folder `prefix` followed by the user's id, if need be. Empty unless it is this user's and closed to
/// others.
[[nodiscard]] std::optional<Path> privateFolder(const std::string& prefix);

[[nodiscard]] bool isStandardErrorTerminal();
/// Makes a reader that closes its pipe, as `head` does, end the program with this status and no message.
void exitOnClosedPipe(int status);
/// Gives freed memory back to the system, which the allocator would otherwise keep for the next tensor.
void releaseFreedMemory();

} // namespace ti
