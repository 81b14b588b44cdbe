#include "core/platform/process.hpp"

#include <dlfcn.h>
#include <malloc.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdlib>

namespace ti {
namespace {

std::atomic<int> statusOnClosedPipe = 0;

} // namespace

std::string environmentVariable(const char* name) {
    const char* value = std::getenv(name); // NOLINT(concurrency-mt-unsafe): nothing of ours sets variables.
    return value != nullptr ? value : "";
}

std::vector<Path> ownBinaries() {
    std::error_code error;
    std::vector<Path> binaries{std::filesystem::read_symlink("/proc/self/exe", error)};
    // The address of any static variable of ours identifies the file.
    if (Dl_info library{}; dladdr(&statusOnClosedPipe, &library) != 0 && pathOf(library.dli_fname).is_absolute())
        binaries.push_back(pathOf(library.dli_fname));
    return binaries;
}

std::optional<Path> privateFolder(const std::string& prefix) {
    Path folder = prefix + std::to_string(getuid());
    mkdir(folder.c_str(), S_IRWXU);
    struct stat status {};
    if (lstat(folder.c_str(), &status) != 0 || !S_ISDIR(status.st_mode))
        return std::nullopt;
    if (status.st_uid != getuid() || (status.st_mode & (S_IRWXG | S_IRWXO)) != 0)
        return std::nullopt;
    return folder;
}

bool isStandardErrorTerminal() {
    return isatty(STDERR_FILENO) != 0;
}

void exitOnClosedPipe(int status) {
    statusOnClosedPipe = status;
    std::signal(SIGPIPE, [](int) { std::_Exit(statusOnClosedPipe); });
}

void releaseFreedMemory() {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

} // namespace ti
