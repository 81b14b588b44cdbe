#include "core/dataset/layouts/coco_file.hpp"

#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/base/number_text.hpp"
#include "core/base/printable.hpp"
#include "core/dataset/layouts/coco_records.hpp"
#include "core/stats/moments.hpp"

#include <unordered_map>

namespace ti {
namespace {

/// pycocotools writes five bits to a character, and from the fourth run on, the difference from the last but one.
std::vector<double> unpackedRuns(std::string_view packed) {
    constexpr unsigned kMore = 0x20;
    constexpr unsigned kNegative = 0x10;
    constexpr double kValuesOfDigit = 32;
    std::vector<double> runs;
    double run = 0;
    double weight = 1;
    for (const char character : packed) {
        const auto digit = static_cast<unsigned>(character - '0');
        run += (digit % kMore) * weight;
        weight *= kValuesOfDigit;
        if ((digit & kMore) != 0)
            continue;
        run -= (digit & kNegative) != 0 ? weight : 0;
        runs.push_back(runs.size() > 2 ? run + runs[runs.size() - 2] : run);
        run = 0;
        weight = 1;
    }
    return runs;
}

/// The runs go down the columns, and start with the background.
Corners boundsOfRuns(const CocoRecord& annotation) {
    const double height = annotation.maskSize[0];
    const std::vector<double> runs = annotation.runs.empty() ? unpackedRuns(annotation.packedRuns) : annotation.runs;
    Corners bounds{kInfinity, kInfinity, 0, 0};
    double start = 0;
    for (std::size_t at = 0; at < runs.size(); start += runs[at++]) {
        if (at % 2 == 0 || runs[at] <= 0)
            continue;
        const double last = start + runs[at] - 1;
        const double left = std::floor(start / height);
        const double right = std::floor(last / height);
        const bool wraps = right > left;
        bounds = {std::min(bounds.left, left), std::min(bounds.top, wraps ? 0 : start - left * height), right + 1,
                  std::max(bounds.bottom, wraps ? height : last - right * height + 1)};
    }
    if (start != height * annotation.maskSize[1])
        reject("its run lengths add up to {}, and its size has {} pixels", numberText(start),
               numberText(height * annotation.maskSize[1]));
    return bounds.right > 0 ? bounds : Corners{};
}

BoxNumbers boxOf(const CocoRecord& annotation) {
    if (annotation.hasOddPolygon)
        reject("its polygon has an odd count of numbers");
    const std::optional<Corners> bounds =
        annotation.maskSize.size() == 2 ? boundsOfRuns(annotation) : annotation.polygonBounds;
    const std::vector<double> box = annotation.box.value_or(std::vector<double>());
    if (box.empty() && bounds)
        return bounds->numbers({BoxForm::Xywh}, {});
    if (box.size() != 4 || !std::ranges::all_of(box, [](double one) { return std::isfinite(static_cast<float>(one)); }))
        reject("its bbox is not four numbers");
    return {box[0], box[1], box[2], box[3]};
}

std::int32_t integerIn(const CocoRecord& record, std::string_view name) {
    const std::optional<Index> number = parseInteger(record.text(name));
    if (!number || !std::in_range<std::int32_t>(*number))
        reject("its {} is missing, or is not a whole number", name);
    return static_cast<std::int32_t>(*number);
}

class CocoReader {
public:
    void startList(std::string_view key) { m_list = key; }

    void take(const CocoRecord& record) {
        std::optional<Index> image;
        try {
            if (m_list == "categories")
                m_file.categories[integerIn(record, "id")] =
                    printable(record.text("name").substr(0, limits::kNameBytes));
            if (m_list == "images")
                addImage(record);
            if (m_list == "annotations" && record.text("caption").empty())
                addAnnotation(record, image.emplace(numberOfImage(record.text("image_id"))));
        } catch (const InputError& error) {
            m_file.flaws.push_back(
                {image, record.line,
                 fmt::format("in {}, id {}: {}", m_list, printable(record.text("id")), error.what())});
        }
    }

    CocoFile finish(const std::optional<JsonDamage>& damage) {
        m_file.isWhole = !damage;
        if (damage)
            m_file.flaws.push_back({std::nullopt, damage->line, damage->cause});
        // pycocotools looks annotations up by their id, so it keeps only the last of each.
        std::ranges::sort(m_annotationIds);
        if (const auto twice = std::ranges::adjacent_find(m_annotationIds); twice != m_annotationIds.end())
            m_file.flaws.push_back({.detail = fmt::format("several annotations have the id {}", *twice)});
        return std::move(m_file);
    }

private:
    Index numberOfImage(std::string_view id) {
        const auto [known, isNew] = m_numberOfId.try_emplace(std::string(id), m_file.images.size());
        if (isNew)
            m_file.images.emplace_back();
        return known->second;
    }

    void addImage(const CocoRecord& record) {
        CocoImage& image = m_file.images[numberOfImage(record.text("id"))];
        if (!image.fileName.empty())
            reject("an earlier image has this id too");
        // LVIS has only the address of each image.
        image.fileName = record.text(record.text("file_name").empty() ? "coco_url" : "file_name");
        if (image.fileName.empty())
            reject("it has no file_name");
        std::ranges::replace(image.fileName, '\\', '/');
        if (!record.text("width").empty()) {
            image.width = integerIn(record, "width");
            image.height = integerIn(record, "height");
        }
    }

    void addAnnotation(const CocoRecord& record, Index image) {
        LabelledObject object = LabelledObject::of(boxOf(record), integerIn(record, "category_id"), record.line);
        object.isCrowd = record.text("iscrowd") == "1";
        m_file.images[image].objects.push_back(object);
        if (const std::optional<Index> id = parseInteger(record.text("id")))
            m_annotationIds.push_back(*id);
    }

    CocoFile m_file;
    std::string m_list;
    std::unordered_map<std::string, Index> m_numberOfId;
    std::vector<Index> m_annotationIds;
};

} // namespace

CocoFile CocoFile::read(const Path& path, const Control& control) {
    CocoReader reader;
    return reader.finish(forEachCocoRecord(path, std::bind_front(&CocoReader::startList, &reader),
                                           std::bind_front(&CocoReader::take, &reader), control));
}

} // namespace ti
