#include "core/io/files/file_list.hpp"

#include "core/base/error.hpp"

#include <algorithm>

namespace ti {
namespace {

namespace fs = std::filesystem;

/// Follows links. Files and folders are tested first, since the listing already holds that answer.
fs::file_type typeOf(const fs::directory_entry& entry) {
    std::error_code unknown;
    if (entry.is_regular_file(unknown))
        return fs::file_type::regular;
    return entry.is_directory(unknown) ? fs::file_type::directory : entry.status(unknown).type();
}

void addFolder(FileList& list, const Path& folder, std::vector<Path>& ancestors, const Control& control) {
    control.throwIfCancelled();
    std::error_code error;
    // Linked folders are followed, as datasets are often made of them, unless the link leads to an ancestor.
    const Path real = fs::canonical(folder, error);
    if (std::ranges::count(ancestors, real) > 0)
        return;
    std::vector<std::pair<std::string, fs::file_type>> children;
    for (fs::directory_iterator child(folder, error); !error && child != fs::directory_iterator();
         child.increment(error)) {
        children.emplace_back(textOf(child->path().filename()), typeOf(*child));
    }
    if (error) // An unreadable folder is listed, so that the user gets an error for it.
        list.paths.push_back(textOf(folder));
    std::ranges::sort(children);
    ancestors.push_back(real);
    for (const auto& [name, type] : children) {
        const Path path = folder / pathOf(name);
        const bool isFolder = type == fs::file_type::directory;
        // Opening a pipe would wait for a writer. A broken link is listed, so that the user gets an error for it.
        const bool isSpecial = fs::is_other(fs::file_status(type));
        const bool mayHoldData = isFolder || list.suits(extensionOf(path));
        // macOS puts a copy of the folder's hidden metadata into a zip archive, under this name.
        const bool isHidden = name.starts_with('.') || name == "__MACOSX";
        if (isHidden || isSpecial || !mayHoldData)
            ++list.skipped;
        else if (isFolder)
            addFolder(list, path, ancestors, control);
        else
            list.paths.push_back(textOf(path));
    }
    ancestors.pop_back();
    if (std::ssize(list.paths) > list.limit)
        reject("more than the limit of {} files", list.limit);
}

} // namespace

void FileList::add(const Path& path, const Control& control) {
    std::error_code error;
    std::vector<Path> ancestors;
    if (fs::is_directory(path, error))
        addFolder(*this, path, ancestors, control);
    else
        paths.push_back(textOf(path));
}

} // namespace ti
