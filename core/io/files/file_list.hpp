#pragma once

#include "core/io/files/input_file.hpp"
#include "core/io/formats.hpp"

#include <limits>

namespace ti {

/// The files to check, in a stable order.
struct FileList {
    std::vector<std::string> paths;
    Index skipped = 0;
    bool (*suits)(std::string_view extension) = isDataExtension;
    Index limit = std::numeric_limits<Index>::max(); ///< A folder with more files is rejected.

    /// A file is taken as it is. A folder is searched, skipping hidden files, pipes, devices and files whose
    /// extension does not suit.
    void add(const Path& path, const Control& control = {});
};

} // namespace ti
