#include "core/io/files/input_file.hpp"

#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/base/strings.hpp"
#include "core/platform/mapping.hpp"

#include <cerrno>
#include <fstream>

namespace ti {
namespace {

/// Files are read in chunks of this size, so that the user can cancel between them.
constexpr Index kReadChunk = 1 << 20;

std::ifstream openStream(const Path& path) {
    std::ifstream stream(path, std::ios::binary);
    if (!stream)
        reject("cannot be opened: {}", lowered(std::generic_category().message(errno)));
    return stream;
}

/// For pipes, whose size is not known.
Bytes readToEnd(const Path& path, const Control& control) {
    std::ifstream stream = openStream(path);
    std::string content;
    while (stream) {
        control.throwIfCancelled();
        const Index size = std::ssize(content);
        if (size > limits::kDecodedBytes)
            reject("a pipe of more than {} bytes; save it to a file", limits::kDecodedBytes);
        content.resize(size + kReadChunk);
        stream.read(content.data() + size, kReadChunk);
        content.resize(size + stream.gcount());
    }
    return Bytes::owning(std::move(content));
}

Bytes readWhole(const Path& path, const FileStamp& stamp, const Control& control) {
    std::ifstream stream = openStream(path);
    const Buffer buffer(stamp.size);
    for (Index done = 0; done < stamp.size && stream; done += kReadChunk) {
        control.checkpoint(done, stamp.size);
        stream.read(reinterpret_cast<char*>(buffer.data()) + done, std::min(kReadChunk, stamp.size - done));
    }
    if (!stream || FileStamp::of(path) != stamp)
        reject("it changed while it was being read");
    return buffer.bytes();
}

} // namespace

FileStamp FileStamp::of(const Path& path) {
    std::error_code error;
    const auto size = std::filesystem::file_size(path, error);
    return error ? FileStamp{} : FileStamp{static_cast<Index>(size), std::filesystem::last_write_time(path, error)};
}

std::string partOfFile(const Path& path, Index offset, Index count) {
    std::string part(std::clamp<Index>(FileStamp::of(path).size - offset, 0, count), '\0');
    if (!part.empty()) // A pipe has no size, and opening one would wait for a writer.
        part.resize(std::ifstream(path, std::ios::binary).seekg(offset).read(part.data(), std::ssize(part)).gcount());
    return part;
}

InputFile InputFile::open(const Path& path, Index copyUpTo, const Control& control) {
    std::error_code error;
    const auto status = std::filesystem::status(path, error);
    if (error)
        reject("cannot be opened: {}", lowered(error.message()));
    if (std::filesystem::is_directory(status))
        reject("it is a folder, not a file");
    if (std::filesystem::is_fifo(status))
        return InputFile(readToEnd(path, control));
    if (!std::filesystem::is_regular_file(status))
        reject("it is a device or socket, not a file");
    const FileStamp stamp = FileStamp::of(path);
    if (stamp.size < 0)
        reject("it changed while it was being read");
    const auto mapping = stamp.size > copyUpTo ? Mapping::of(path) : nullptr;
    if (!mapping)
        return InputFile(readWhole(path, stamp, control));
    InputFile file({mapping, mapping->data(), mapping->size()});
    file.m_mapping = mapping;
    return file;
}

bool InputFile::disturbed() const {
    return m_mapping && m_mapping->disturbed();
}

void InputFile::requireUndisturbed() const {
    if (disturbed())
        reject("it changed while it was being read, so nothing from it was shown or saved");
}

} // namespace ti
