#include "core/io/output_file.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"

#include <cerrno>
#include <random>

namespace ti {

namespace fs = std::filesystem;

OutputFile::OutputFile(Path path, std::span<const Path> inputs) : m_path(std::move(path)) {
    std::error_code error;
    for (const Path& input : inputs)
        if (fs::equivalent(m_path, input, error))
            reject("{}: this is an input, and inputs are never overwritten; choose another name",
                   printable(textOf(m_path)));
    if (fs::exists(m_path, error) && !fs::is_regular_file(m_path, error))
        fail("it is not a regular file");
    m_partial = m_path.parent_path() / fmt::format(".tensor-inspector-{:08x}.part", std::random_device()());
    m_stream.open(m_partial, std::ios::binary);
    requireWritten();
}

OutputFile::~OutputFile() {
    std::error_code alreadyRenamed;
    fs::remove(m_partial, alreadyRenamed);
}

void OutputFile::write(std::string_view bytes, const Control& control) {
    // Writing goes this far between two chances to cancel.
    constexpr Index kWriteChunk = 8 << 20;
    for (Index done = 0; done < std::ssize(bytes); done += kWriteChunk) {
        control.checkpoint(done, std::ssize(bytes));
        m_stream.write(bytes.data() + done, std::min(kWriteChunk, std::ssize(bytes) - done));
        requireWritten();
    }
}

void OutputFile::commit() {
    m_stream.close();
    requireWritten();
    std::error_code error;
    fs::rename(m_partial, m_path, error);
    if (error)
        fail(lowered(error.message()));
}

void OutputFile::fail(std::string_view cause) const {
    reject("{}: cannot be written: {}", printable(textOf(m_path)), cause);
}

void OutputFile::requireWritten() const {
    if (!m_stream)
        fail(lowered(std::generic_category().message(errno != 0 ? errno : EIO)));
}

} // namespace ti
