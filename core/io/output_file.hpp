#pragma once

#include "core/io/input_file.hpp"

#include <fstream>
#include <span>

namespace ti {

/// A file that is written beside its path and renamed into place, so that a reader sees the old file or the whole
/// new one. Unless it is committed, it leaves nothing behind.
class OutputFile {
public:
    /// Refuses a path that is one of `inputs` under any name.
    OutputFile(Path path, std::span<const Path> inputs);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    void write(std::string_view bytes, const Control& control = {});
    void commit();

private:
    [[noreturn]] void fail(std::string_view cause) const;
    void requireWritten() const;

    Path m_path;
    Path m_partial;
    std::ofstream m_stream;
};

} // namespace ti
