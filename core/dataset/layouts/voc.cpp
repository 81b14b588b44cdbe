#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/base/number_text.hpp"
#include "core/base/printable.hpp"
#include "core/base/strings.hpp"
#include "core/dataset/layouts/label_files.hpp"
#include "core/dataset/layouts/layouts.hpp"
#include "core/dataset/layouts/pairing.hpp"
#include "core/dataset/layouts/splits.hpp"
#include "core/io/files/input_file.hpp"

#include <pugixml.hpp>

#include <mutex>

namespace ti {
namespace {

Index lineAtOffset(const Bytes& text, std::ptrdiff_t offset) {
    return 1 + std::ranges::count(text.text().substr(0, std::max<std::ptrdiff_t>(offset, 0)), '\n');
}

/// pugixml lets a bare "&" pass, but Python's parsers stop at it.
std::optional<std::ptrdiff_t> offsetOfBareAmpersand(const Bytes& text) {
    pugi::xml_document raw;
    raw.load_buffer(text.data(), text.size(), pugi::parse_minimal);
    const pugi::xml_node found = raw.find_node([](const pugi::xml_node& node) {
        const std::string_view value = node.value();
        for (std::size_t at = value.find('&'); at != std::string_view::npos; at = value.find('&', at + 1)) {
            const auto follows = [&](std::string_view name) { return value.substr(at + 1).starts_with(name); };
            if (std::ranges::none_of(std::array{"#", "amp;", "lt;", "gt;", "quot;", "apos;"}, follows))
                return true;
        }
        return false;
    });
    return found.empty() ? std::nullopt : std::optional(found.offset_debug());
}

/// Numbers the names in the order in which they are met. Any thread may call it.
class NameNumbers {
public:
    std::int32_t of(std::string_view name) {
        const std::scoped_lock lock(m_mutex);
        return m_numbers.try_emplace(std::string(name.substr(0, limits::kNameBytes)), m_numbers.size()).first->second;
    }

    /// Gives the classes their final ids, in the order of their names.
    void renumber(Dataset& dataset) const {
        std::vector<std::int32_t> ids(m_numbers.size());
        for (const auto& [name, number] : m_numbers) {
            ids[number] = static_cast<std::int32_t>(dataset.classNames.size());
            dataset.classNames[ids[number]] = printable(name);
        }
        for (DatasetItem& item : dataset.items)
            for (LabelledObject& object : item.objects)
                object.classId = ids[object.classId];
    }

private:
    std::mutex m_mutex;
    std::map<std::string, std::int32_t> m_numbers;
};

BoxNumbers cornersIn(const pugi::xml_node& box) {
    constexpr std::array kNames{"xmin", "ymin", "xmax", "ymax"};
    BoxNumbers corners;
    for (std::size_t at = 0; at < kNames.size(); ++at) {
        const std::optional<double> number = parseNumber(trimmed(box.child_value(kNames[at])));
        if (!number || !std::isfinite(static_cast<float>(*number)))
            reject("its <bndbox> has no number in <{}>", kNames[at]);
        corners[at] = *number;
    }
    return corners;
}

void parseVocFile(DatasetItem& item, Index number, const Bytes& text, NameNumbers& names, DefectLog& log) {
    const auto report = [&](const std::string& detail, std::ptrdiff_t offset) {
        log.add(Defect::BadLabel, {number, detail, item.labelFile, lineAtOffset(text, offset)});
    };
    pugi::xml_document document;
    if (const pugi::xml_parse_result result = document.load_buffer(text.data(), text.size()); !result)
        return report("not valid XML: " + lowered(result.description()), result.offset);
    if (text.text().find('&') != std::string_view::npos)
        if (const std::optional<std::ptrdiff_t> offset = offsetOfBareAmpersand(text))
            report("not valid XML: write & as &amp;", *offset);
    const pugi::xml_node root = document.child("annotation");
    if (root.empty())
        return report("it has no <annotation>", 0);
    item.statedWidth = root.child("size").child("width").text().as_int();
    item.statedHeight = root.child("size").child("height").text().as_int();
    for (const pugi::xml_node& object : root.children("object")) {
        try {
            const std::string_view name = trimmed(object.child_value("name"));
            if (name.empty())
                reject("its <object> has no <name>");
            const BoxNumbers corners = cornersIn(object.child("bndbox"));
            item.objects.push_back(
                LabelledObject::of(corners, names.of(name), lineAtOffset(text, object.offset_debug())));
        } catch (const InputError& error) {
            report(error.what(), object.offset_debug());
        }
    }
}

bool areVocFiles(const Path& root, const FileNames& labels) {
    constexpr Index kTries = 20;
    constexpr Index kEnoughBytes = 512;
    Index tries = 0;
    for (const std::string_view label : labels)
        if (!label.empty() && ++tries <= kTries)
            if (partOfFile(root / pathOf(label), 0, kEnoughBytes).find("<annotation") != std::string::npos)
                return true;
    return false;
}

} // namespace

std::optional<Dataset> readVoc(DatasetFiles& files, const Control& control) {
    const FileNames xmlFiles = files.withExtension({".xml"});
    if (xmlFiles.empty())
        return std::nullopt;
    const ImagesAndMasks found = ImagesAndMasks::among(files.images());
    const Pairing pairing = Pairing::byName(found.images, xmlFiles);
    if (pairing.pairs < found.masks.pairs || !areVocFiles(files.root(), pairing.labelOfImage))
        return std::nullopt;
    PlacedImages placed = placeByImageSets(files, found.images, "Main");
    Dataset& dataset = placed.dataset;
    dataset.boxFormat = BoxFormat{BoxForm::Xyxy};
    for (Index item = 0; item < std::ssize(dataset.items); ++item) {
        dataset.items[item].labelFile = pairing.labelOfImage[placed.imageOfItem[item]];
        dataset.items[item].mask = found.masks.labelOfImage[placed.imageOfItem[item]];
    }
    NameNumbers names;
    const auto parse = [&](Index item, const Bytes& text, DefectLog& log) {
        parseVocFile(dataset.items[item], item, text, names, log);
    };
    readLabelFiles(dataset, parse, control);
    names.renumber(dataset);
    reportUnlabelled(dataset, [&](Index item) { return !dataset.items[item].labelFile.empty(); });
    reportOrphans(dataset, pairing.orphans);
    return std::move(dataset);
}

} // namespace ti
