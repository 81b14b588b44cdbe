#include "core/io/output_file.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"

#include <cerrno>
#include <fstream>
#include <random>

namespace ti {

void writeAtomically(const Path& path, const std::vector<std::string_view>& parts, std::span<const Path> inputs) {
    namespace fs = std::filesystem;
    const std::string name = printable(textOf(path));
    std::error_code error;
    for (const Path& input : inputs)
        if (fs::equivalent(path, input, error))
            reject("{}: this is an input, and inputs are never overwritten; choose another name", name);
    if (fs::exists(path, error) && !fs::is_regular_file(path, error))
        reject("{}: cannot be written: it is not a regular file", name);

    const Path partial = path.parent_path() / fmt::format(".tensor-inspector-{:08x}.part", std::random_device()());
    std::ofstream stream(partial, std::ios::binary);
    for (const std::string_view part : parts)
        stream.write(part.data(), std::ssize(part));
    stream.close();
    if (stream)
        fs::rename(partial, path, error);
    else
        error = {errno != 0 ? errno : EIO, std::generic_category()};
    if (error) {
        const std::string cause = lowered(error.message());
        fs::remove(partial, error);
        reject("{}: cannot be written: {}", name, cause);
    }
}

} // namespace ti
