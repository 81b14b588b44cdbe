#include "core/dataset/layouts/dataset_files.hpp"

#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/base/strings.hpp"
#include "core/dataset/dataset.hpp"
#include "core/io/files/file_list.hpp"
#include "core/io/formats.hpp"
#include "core/io/json_text.hpp"

#include <map>

namespace ti {
namespace {

bool mayBelongToDataset(std::string_view extension) {
    constexpr std::array<std::string_view, 6> kOfLabels{".txt", ".xml", ".json", ".names", ".labels", ".csv"};
    return std::ranges::count(kOfLabels, extension) > 0 || isDataExtension(extension);
}

bool isImageExtension(const std::string& extension) {
    const Format* format = formatOfExtension(extension);
    if (format != nullptr)
        return format->content == Format::Content::Images;
    return isDataExtension(extension) && !isDumpExtension(extension);
}

} // namespace

std::string_view folderOf(std::string_view path) {
    return path.substr(0, path.rfind('/') + 1);
}

std::string_view fileNameOf(std::string_view path) {
    return path.substr(folderOf(path).size());
}

std::string_view stemOf(std::string_view path) {
    const std::string_view name = fileNameOf(path);
    return name.substr(0, name.rfind('.'));
}

DatasetFiles::DatasetFiles(const Path& path, Control control) : m_root(path), m_control(std::move(control)) {
    std::error_code error;
    if (is_directory(path, error))
        return;
    if (!exists(path, error))
        reject("no such folder or file");
    if (!describesDataset(path))
        reject("this is not a folder, a YOLO data file with `train`, or a COCO file with `images`");
    const Path file = absolute(path).lexically_normal();
    m_root = file.parent_path();
    // COCO's own layout has the files of annotations in a folder beside the images.
    if (extensionOf(file) == ".json" && DatasetFiles(m_root, m_control).images().empty())
        m_root = m_root.parent_path();
    m_entry = textOf(file.lexically_relative(m_root));
}

FileNames DatasetFiles::choose(const std::function<bool(const std::string&)>& suits) {
    if (!m_paths) {
        FileList list{.suits = mayBelongToDataset, .limit = limits::kDatasetFiles};
        list.add(m_root, m_control);
        const std::size_t rootLength = textOf(m_root / "").size();
        for (std::string& path : list.paths)
            path = path.substr(std::min(rootLength, path.size()));
        m_paths = std::move(list.paths);
    }
    std::map<std::string_view, bool> isSuitable;
    FileNames chosen;
    for (const std::string& path : *m_paths) {
        const std::string_view extension = fileNameOf(path).substr(stemOf(path).size());
        if (!isSuitable.contains(extension))
            isSuitable[extension] = suits(lowered(extension));
        if (isSuitable[extension])
            chosen.emplace_back(path);
    }
    return chosen;
}

FileNames DatasetFiles::withExtension(std::initializer_list<std::string_view> extensions) {
    return choose([&](const std::string& extension) { return std::ranges::count(extensions, extension) > 0; });
}

FileNames DatasetFiles::images() {
    return choose(isImageExtension);
}

FileNames DatasetFiles::imagesAndTensors() {
    // A folder that cannot be read is listed with no extension, so that it gets a finding.
    return choose([](const std::string& extension) { return extension.empty() || isDataExtension(extension); });
}

Bytes readLabelFile(const Path& path) {
    if (const Index size = FileStamp::of(path).size; size > limits::kLabelFileBytes)
        reject("{} bytes, over the limit of {} for a label file or a list", size, limits::kLabelFileBytes);
    return InputFile::open(path, limits::kLabelFileBytes).bytes();
}

std::vector<std::string_view> linesOf(const Bytes& text) {
    std::vector<std::string_view> lines;
    for (std::string_view rest = utf8TextOf(text.text()); !rest.empty();) {
        const std::size_t end = std::min(rest.find_first_of("\r\n"), rest.size());
        lines.push_back(trimmed(rest.substr(0, end)));
        rest.remove_prefix(std::min(end + (rest.substr(end).starts_with("\r\n") ? 2 : 1), rest.size()));
    }
    return lines;
}

} // namespace ti
