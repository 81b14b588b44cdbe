#pragma once

#include "core/io/files/input_file.hpp"

namespace ti {

/// The files to check, in a stable order.
struct FileList {
    std::vector<std::string> paths;
    Index skipped = 0;

    /// A file is taken as it is. A folder is searched, skipping hidden files, pipes, devices and files whose
    /// names are not those of tensors or images.
    void add(const Path& path, const Control& control = {});
};

} // namespace ti
