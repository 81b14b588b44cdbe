#pragma once

#include "core/base/control.hpp"
#include "core/base/path.hpp"
#include "core/tensor/bytes.hpp"

#include <optional>
#include <vector>

namespace ti {

/// Paths relative to a dataset's root, with slashes. They point into the list that they were chosen from.
using FileNames = std::vector<std::string_view>;

[[nodiscard]] std::string_view folderOf(std::string_view path); ///< With its last slash, or empty.
[[nodiscard]] std::string_view fileNameOf(std::string_view path);
[[nodiscard]] std::string_view stemOf(std::string_view path);

/// The images, tensors and label files in a dataset's folder. That is only searched once a reader asks for them.
class DatasetFiles {
public:
    /// `path` is the folder, or a file that describes the dataset.
    DatasetFiles(const Path& path, Control control);

    [[nodiscard]] const Path& root() const { return m_root; }
    /// The file that the user named, or empty for a folder.
    [[nodiscard]] const std::string& entry() const { return m_entry; }
    /// The extensions are in lower case, with their dots.
    [[nodiscard]] FileNames withExtension(std::initializer_list<std::string_view> extensions);
    [[nodiscard]] FileNames images();
    [[nodiscard]] FileNames imagesAndTensors();

private:
    [[nodiscard]] FileNames choose(const std::function<bool(const std::string& extension)>& suits);

    Path m_root;
    std::string m_entry;
    Control m_control;
    std::optional<std::vector<std::string>> m_paths;
};

/// The whole of a label file or a list. It rejects one that is beyond the limit.
[[nodiscard]] Bytes readLabelFile(const Path& path);
/// The lines of a UTF-8 text, trimmed, with the empty ones kept so that they can be numbered.
[[nodiscard]] std::vector<std::string_view> linesOf(const Bytes& text);

} // namespace ti
