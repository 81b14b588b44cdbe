#include "core/platform/cache_folder.hpp"

#include "core/platform/partial_file.hpp"
#include "core/platform/process.hpp"

#include <fstream>

namespace ti {
namespace {

/// As the XDG base directories define it. Empty if the user has no home.
Path cacheFolder() {
    const Path stated = pathOf(environmentVariable("XDG_CACHE_HOME"));
    const Path base = stated.is_absolute() ? stated : pathOf(environmentVariable("HOME")) / ".cache";
    return base.is_absolute() ? base / "tensor-inspector" : Path();
}

} // namespace

std::string readFromCache(const std::string& name) {
    std::string line;
    if (const Path folder = cacheFolder(); !folder.empty())
        std::getline(std::ifstream(folder / name), line, '\0');
    return line;
}

void writeToCache(const std::string& name, std::string_view content) {
    try {
        const Path folder = cacheFolder();
        create_directories(folder);
        PartialFile file(folder / name);
        file.write(content);
        file.replaceTarget();
    } catch (const std::system_error&) { // NOLINT(bugprone-empty-catch): the folder is read-only, full or missing.
    }
}

} // namespace ti
