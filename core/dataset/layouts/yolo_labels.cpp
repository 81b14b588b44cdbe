#include "core/dataset/layouts/yolo_labels.hpp"

#include "core/base/error.hpp"
#include "core/base/number_text.hpp"
#include "core/base/printable.hpp"
#include "core/base/strings.hpp"
#include "core/dataset/layouts/label_files.hpp"
#include "core/io/files/input_file.hpp"
#include "core/stats/moments.hpp"

namespace ti {
namespace {

constexpr Index kNumbersOfBox = 5;

std::vector<double> numbersOnLine(std::string_view line) {
    constexpr std::size_t kLongestQuote = 40;
    std::vector<double> numbers;
    for (const std::string& word : split(line, " \t")) {
        const std::optional<double> number = parseNumber(word);
        if (!number && word.find(',') != std::string::npos)
            reject("it has commas; separate the numbers with spaces, and write decimals with a point");
        if (!number || !std::isfinite(static_cast<float>(*number)))
            reject("'{}' is not a {}", printable(word.substr(0, kLongestQuote)),
                   numbers.empty() ? "class id" : "number");
        numbers.push_back(*number);
    }
    return numbers;
}

/// With no data file to say so, keypoints show by their flags of 0, 1 or 2.
bool endsInKeypoints(const std::vector<double>& numbers) {
    if ((std::ssize(numbers) - kNumbersOfBox) % 3 != 0)
        return false;
    for (Index flag = kNumbersOfBox + 2; flag < std::ssize(numbers); flag += 3)
        if (numbers[flag] != 0 && numbers[flag] != 1 && numbers[flag] != 2)
            return false;
    return numbers.size() % 2 == 0 || std::ranges::count(std::span(numbers).subspan(kNumbersOfBox), 2) > 0;
}

BoxNumbers boundsOfPolygon(std::span<const double> points) {
    Corners bounds{kInfinity, kInfinity, -kInfinity, -kInfinity};
    for (std::size_t at = 0; at < points.size(); at += 2)
        bounds = {std::min(bounds.left, points[at]), std::min(bounds.top, points[at + 1]),
                  std::max(bounds.right, points[at]), std::max(bounds.bottom, points[at + 1])};
    return bounds.numbers({BoxForm::Cxcywh}, {});
}

BoxNumbers boxIn(const std::vector<double>& numbers, const YoloSettings& settings) {
    const Index count = std::ssize(numbers);
    if (settings.keypointNumbers && count != kNumbersOfBox + *settings.keypointNumbers)
        reject("it has {} numbers, where kpt_shape asks for {}", count, kNumbersOfBox + *settings.keypointNumbers);
    if (count == kNumbersOfBox || settings.keypointNumbers || (count > kNumbersOfBox && endsInKeypoints(numbers)))
        return {numbers[1], numbers[2], numbers[3], numbers[4]};
    if (count < kNumbersOfBox || count % 2 == 0)
        reject("it has {} numbers, where a box has 5 and a polygon an odd count{}", count,
               count == kNumbersOfBox + 1 ? "; the last may be a prediction's confidence" : "");
    return boundsOfPolygon(std::span(numbers).subspan(1));
}

LabelledObject objectOnLine(std::string_view line, Index number, const YoloSettings& settings) {
    constexpr double kLargestId = 1e9;
    const std::vector<double> numbers = numbersOnLine(line);
    const BoxNumbers box = boxIn(numbers, settings);
    if (numbers[0] != std::round(numbers[0]) || std::abs(numbers[0]) > kLargestId)
        reject("{} is not a class id", numberText(numbers[0]));
    return LabelledObject::of(box, static_cast<std::int32_t>(numbers[0]), number);
}

void parseYoloFile(DatasetItem& item, Index itemNumber, const Bytes& text, const YoloSettings& settings,
                   DefectLog& log) {
    for (Index number = 0; const std::string_view line : linesOf(text)) {
        ++number;
        if (line.empty())
            continue;
        try {
            const Index id = item.objects.emplace_back(objectOnLine(line, number, settings)).classId;
            if (id < 0 || id >= settings.classCount.value_or(id + 1)) {
                const std::string range = settings.classCount ? fmt::format(" to {}", *settings.classCount - 1) : "";
                log.add(Defect::UnknownClass,
                        {itemNumber, fmt::format("class {}, where the ids run from 0{}", id, range), item.labelFile,
                         number, AuditCase::kNone, std::ssize(item.objects) - 1});
                item.objects.back().hasKnownClass = false;
            }
        } catch (const InputError& error) {
            log.add(Defect::BadLabel, {itemNumber, error.what(), item.labelFile, number});
        }
    }
}

} // namespace

void readYoloLabels(Dataset& dataset, const YoloSettings& settings, const Control& control) {
    dataset.boxFormat = {BoxForm::Cxcywh, true};
    const auto parse = [&](Index item, const Bytes& text, DefectLog& log) {
        parseYoloFile(dataset.items[item], item, text, settings, log);
    };
    readLabelFiles(dataset, parse, control);
    reportUnlabelled(
        dataset, [&](Index item) { return !dataset.items[item].labelFile.empty(); }, settings.labelPath);
}

std::optional<bool> looksLikeYoloLabels(const Path& file) {
    constexpr Index kEnoughBytes = 256;
    const std::vector<std::string> lines = split(partOfFile(file, 0, kEnoughBytes), "\r\n");
    const std::vector<std::string> words = lines.empty() ? lines : split(lines[0], " \t");
    if (words.empty())
        return std::nullopt;
    // The first word may start with a byte order mark.
    const auto isNumber = [](const std::string& word) { return parseNumber(word).has_value(); };
    return std::ssize(words) >= kNumbersOfBox && words[0].back() >= '0' && words[0].back() <= '9' &&
           std::all_of(words.begin() + 1, words.begin() + kNumbersOfBox, isNumber);
}

} // namespace ti
