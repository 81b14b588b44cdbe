#include "core/io/files/output_file.hpp"

#include "core/base/error.hpp"
#include "core/base/printable.hpp"
#include "core/base/strings.hpp"

namespace ti {

namespace fs = std::filesystem;

namespace {

/// Where a chain of links ends, even if no file is there yet.
Path endOfLinks(Path path) {
    constexpr int kMostLinks = 40; // Linux's own limit.
    std::error_code absent;
    for (int links = 0; fs::is_symlink(path, absent); ++links) {
        if (links == kMostLinks)
            throw std::system_error(std::make_error_code(std::errc::too_many_symbolic_link_levels));
        path = path.parent_path() / fs::read_symlink(path);
    }
    return path;
}

} // namespace

template <class Work>
void OutputFile::rejectingFailure(Work work) const {
    try {
        work();
    } catch (const std::system_error& failure) {
        fail(lowered(failure.code().message()));
    }
}

OutputFile::OutputFile(Path path, OutputKind kind, std::span<const Path> inputs) : m_path(std::move(path)) {
    if (isStandardOutput(m_path))
        return;
    std::error_code error;
    for (const Path& input : inputs)
        if (fs::equivalent(m_path, input, error))
            reject("{}: this is an input, and inputs are never overwritten; choose another name",
                   printable(textOf(m_path)));
    if (fs::exists(m_path, error) && !fs::is_regular_file(m_path, error))
        fail("it is not a regular file");
    requireReplaceable(m_path, kind);
    rejectingFailure([&] {
        // This throws if the system forbids following a link, as it does for another user's link in /tmp.
        static_cast<void>(fs::status(m_path));
        m_partial.emplace(endOfLinks(m_path));
    });
}

void OutputFile::write(std::string_view bytes, const Control& control) {
    if (!m_partial) {
        m_forStandardOutput += bytes;
        return;
    }
    // Files are written in chunks of this size, so that the user can cancel between them.
    constexpr Index kWriteChunk = 8 << 20;
    for (Index done = 0; done < std::ssize(bytes); done += kWriteChunk) {
        control.checkpoint(done, std::ssize(bytes));
        rejectingFailure([&] { m_partial->write(bytes.substr(done, kWriteChunk)); });
    }
}

void OutputFile::commit() {
    if (m_partial)
        rejectingFailure([&] { m_partial->replaceTarget(); });
    else
        rejectingFailure([&] { writeToStandardOutput(m_forStandardOutput); });
}

void OutputFile::fail(std::string_view cause) const {
    if (isStandardOutput(m_path))
        reject("the output cannot be written: {}", cause);
    reject("{}: cannot be written: {}", printable(textOf(m_path)), cause);
}

} // namespace ti
