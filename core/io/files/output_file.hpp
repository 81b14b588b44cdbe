#pragma once

#include "core/io/files/output_kind.hpp"
#include "core/platform/partial_file.hpp"

#include <optional>
#include <span>

namespace ti {

/// A file that is written beside its path and renamed into place, so that a reader sees the old file or the whole
/// new one. Unless it is committed, it leaves nothing behind. A symbolic link is followed, and stays a link.
/// What goes to the standard output is held in memory until it is committed.
class OutputFile {
public:
    [[nodiscard]] static bool isStandardOutput(const Path& path) { return path == "-" || path == "/dev/stdout"; }

    /// Refuses a path that is one of `inputs` under any name, and an existing file of another kind.
    OutputFile(Path path, OutputKind kind, std::span<const Path> inputs);

    void write(std::string_view bytes, const Control& control = {});
    void commit();

private:
    [[noreturn]] void fail(std::string_view cause) const;
    template <class Work>
    void rejectingFailure(Work work) const;

    Path m_path;
    std::optional<PartialFile> m_partial;
    std::string m_forStandardOutput;
};

} // namespace ti
