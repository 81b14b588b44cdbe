#include "core/io/file_list.hpp"

#include "core/io/formats.hpp"

#include <algorithm>

namespace ti {
namespace {

namespace fs = std::filesystem;

void addFolder(FileList& list, const Path& folder, std::vector<Path>& above, const Control& control) {
    control.throwIfCancelled();
    std::error_code error;
    // Linked folders are followed, as data sets are often made of them, but not round in a circle.
    const Path real = fs::canonical(folder, error);
    if (std::ranges::count(above, real) > 0)
        return;
    std::vector<std::pair<std::string, bool>> children;
    for (fs::directory_iterator child(folder, error); !error && child != fs::directory_iterator();
         child.increment(error)) {
        std::error_code unknown;
        children.emplace_back(textOf(child->path().filename()), child->is_directory(unknown));
    }
    if (error) // Listed, so that it is rejected visibly.
        list.paths.push_back(textOf(folder));
    std::ranges::sort(children);
    above.push_back(real);
    for (const auto& [name, isFolder] : children) {
        const Path path = folder / pathOf(name);
        if (name.starts_with('.') || (!isFolder && !isDataExtension(extensionOf(path))))
            ++list.skipped;
        else if (isFolder)
            addFolder(list, path, above, control);
        else
            list.paths.push_back(textOf(path));
    }
    above.pop_back();
}

} // namespace

void FileList::add(const Path& path, const Control& control) {
    std::error_code error;
    std::vector<Path> above;
    if (fs::is_directory(path, error))
        addFolder(*this, path, above, control);
    else
        paths.push_back(textOf(path));
}

} // namespace ti
