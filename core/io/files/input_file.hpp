#pragma once

#include "core/base/control.hpp"
#include "core/base/path.hpp"
#include "core/tensor/bytes.hpp"

namespace ti {

/// A file's size and time of modification, which show whether it has changed.
struct FileStamp {
    Index size = -1;
    std::filesystem::file_time_type written;

    [[nodiscard]] static FileStamp of(const Path& path);
    bool operator==(const FileStamp&) const = default;
};

/// Up to `count` bytes from `offset`, for a look at a file that may be huge. Empty for anything but a regular file.
[[nodiscard]] std::string partOfFile(const Path& path, Index offset, Index count);

class Mapping;

/// The bytes of a file, which is opened for reading only.
class InputFile {
public:
    /// Files of up to `copyUpTo` bytes are copied, so that later writes to the file do not affect them.
    /// Larger ones are mapped, if the program has called `Mapping::enable`.
    [[nodiscard]] static InputFile open(const Path& path, Index copyUpTo = 0, const Control& control = {});
    explicit InputFile(Bytes bytes) : m_bytes(std::move(bytes)) {}

    [[nodiscard]] const Bytes& bytes() const { return m_bytes; }
    /// Whether the bytes may have changed while they were read, which only happens to a mapped file.
    [[nodiscard]] bool disturbed() const;
    /// Call after reading: rejects results that may mix two versions of the file.
    void requireUndisturbed() const;

private:
    Bytes m_bytes;
    std::shared_ptr<const Mapping> m_mapping;
};

} // namespace ti
