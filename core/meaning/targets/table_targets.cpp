#include "core/meaning/targets/table_targets.hpp"

#include "core/meaning/kinds/kind_guess.hpp"

#include <set>

namespace ti {
namespace {

/// A larger table is not the annotation of one image, and would take long to copy.
constexpr Index kMostValuesInPart = 1 << 20;

bool allParts(const LinkedEntry& linked, const std::function<bool(const Tensor&)>& test) {
    return std::ranges::all_of(linked.parts, [&](const LinkedEntry::Part& part) {
        return part.tensor.size() == 0 || (part.tensor.size() <= kMostValuesInPart && test(part.tensor));
    });
}

/// The length of the last axis of the parts that hold anything; 0 if there is none, or they differ.
Index widthOf(const LinkedEntry& linked) {
    std::set<Index> widths;
    for (const LinkedEntry::Part& part : linked.parts)
        if (part.tensor.size() > 0 || part.tensor.rank() > 1)
            widths.insert(part.tensor.rank() == 0 ? 1 : part.tensor.shape.back());
    return widths.size() == 1 ? *widths.begin() : 0;
}

/// The class column in rows of five numbers: the first, as in YOLO, or the last. Returns nothing if neither holds ids.
std::optional<Index> classColumnOf(const LinkedEntry& linked) {
    std::array<Moments, 2> ends;
    std::array<bool, 2> whole{true, true};
    for (const LinkedEntry::Part& part : linked.parts) {
        const std::vector<double> values = part.tensor.values();
        for (std::size_t row = 0; row < values.size(); row += 5) {
            for (const std::size_t end : {0U, 1U}) {
                ends[end].add(values[row + 4 * end]);
                whole[end] = whole[end] && areWhole({&values[row + 4 * end], 1});
            }
        }
    }
    // If the coordinates are whole numbers too, the column of smaller numbers holds the ids.
    if (whole[0] && (!whole[1] || ends[0].mean < ends[1].mean))
        return 0;
    return whole[1] ? std::optional<Index>(4) : std::nullopt;
}

std::optional<BoxForm> formNamedBy(const Clues& clues) {
    for (const BoxForm form : kBoxForms)
        if (clues.says({nameOf(form)}))
            return form;
    return std::nullopt;
}

/// A format that the user chose or the name states overrides the inferred format.
BoxReading readingOf(const BoxSet& set, const Clues& clues, std::optional<BoxFormat> chosen) {
    const BoxReading& inferred = set.reading;
    if (chosen)
        return inferred.overriddenBy(*chosen, Basis::Chosen, set.images);
    // Ultralytics calls centres and sizes xywh too, so that word settles nothing for normalized boxes.
    if (const std::optional<BoxForm> named = formNamedBy(clues);
        named && !(named == BoxForm::Xywh && inferred.format.normalized))
        return inferred.overriddenBy({*named, inferred.format.normalized}, Basis::Declared, set.images);
    return inferred;
}

/// Whether an entry that is not named as boxes can pass for boxes: its rows fit a box format, or are corners that were
/// only flipped or scaled. Scores of four classes fit too, and are ruled out so that they are not drawn as boxes.
bool passForBoxes(const BoxSet& set) {
    std::vector<double> values;
    for (const BoxesOfImage& image : set.images)
        for (const BoxNumbers& numbers : image.boxes)
            values.insert(values.end(), numbers.begin(), numbers.end());
    const bool areFlags = set.reading.format.normalized && areWhole(values);
    const bool evident = set.reading.fits || (set.reading.decided && !set.reading.format.normalized);
    return evident && !areFlags && !areProbabilities(values, 4);
}

} // namespace

Index objectsIn(const Tensor& part, int axesPerObject) {
    if (part.size() == 0)
        return 0;
    return part.rank() <= axesPerObject ? 1 : elementCount({part.shape.begin(), part.shape.end() - axesPerObject});
}

std::optional<BoxSet> boxesIn(const LinkedEntry& linked, const std::vector<Sides>& frames,
                              std::optional<BoxFormat> chosen) {
    const Index width = widthOf(linked);
    const bool named = linked.clues.namesBoxes();
    const bool mayBeBoxes = named || linked.clues.isUnnamed() ||
                            linked.clues.isCalled({"target", "label", "annot", "annotation", "y", "gt"});
    const bool hasBoxWidth = width == 4 || width == 5 || (named && width == 0);
    const auto isTable = [&](const Tensor& part) {
        return (part.rank() == 1 || part.rank() == 2) && part.shape.back() == width;
    };
    if (!mayBeBoxes || !hasBoxWidth || !allParts(linked, isTable))
        return std::nullopt;
    // A vector of four or five whole numbers may just as well be the classes of that many objects.
    if (!named && !allParts(linked, [](const Tensor& part) { return part.rank() == 2 || !areWhole(part.values()); }))
        return std::nullopt;
    const std::optional<Index> classColumn = width == 5 ? classColumnOf(linked) : std::nullopt;
    if (width == 5 && !classColumn) // A fifth number that is no id may be an angle.
        return std::nullopt;

    BoxSet set{.named = named, .hasFourColumns = width != 5 && linked.parts[0].entry->shape.back() <= 4};
    const bool padded =
        linked.split == LinkedEntry::Split::FirstAxis || linked.split == LinkedEntry::Split::SingleImage;
    for (std::size_t item = 0; item < linked.parts.size(); ++item)
        set.add(linked.parts[item].entry->name, linked.parts[item].tensor.values(), frames[item],
                {classColumn, padded});
    set.reading = readBoxFormat(set.images);
    if (!named && !passForBoxes(set))
        return std::nullopt;
    set.reading = readingOf(set, linked.clues, chosen);
    return set;
}

std::optional<KeypointSet> keypointsIn(const LinkedEntry& linked, const std::vector<Sides>& frames) {
    const Index width = widthOf(linked);
    if (!linked.clues.namesKeypoints() || (width != 2 && width != 3) ||
        !allParts(linked, [](const Tensor& part) { return part.rank() <= 3; }))
        return std::nullopt;
    KeypointSet set;
    Moments coordinates;
    for (const LinkedEntry::Part& part : linked.parts) {
        const std::vector<double> values = part.tensor.values();
        const Index perObject = part.tensor.rank() < 2 ? 1 : part.tensor.shape[part.tensor.rank() - 2];
        set.perObject = values.empty() ? set.perObject : perObject;
        set.keys.push_back(part.entry->name);
        set.points.emplace_back();
        for (Index point = 0; point < std::ssize(values) / width; ++point) {
            const std::span<const double> numbers = std::span(values).subspan(point * width, width);
            // A negative fraction in the third column is a depth, and 3D points are not in image coordinates.
            if (width == 3 && numbers[2] < 0 && numbers[2] != std::round(numbers[2]))
                return std::nullopt;
            const bool unlabelled = (width == 3 && numbers[2] <= 0) || (numbers[0] <= 0 && numbers[0] == numbers[1]);
            if (unlabelled || !std::isfinite(numbers[0] + numbers[1]))
                continue;
            set.points.back().push_back({numbers[0], numbers[1], point / perObject, point % perObject});
            coordinates.add(numbers[0]);
            coordinates.add(numbers[1]);
        }
    }

    // Coordinates centred on 0 are relative to the image's centre or the body's, and nothing tells which.
    if (coordinates.min < 0 && std::abs(coordinates.mean) < coordinates.deviation() / 2)
        return std::nullopt;
    set.normalized = coordinates.count > 0 && coordinates.max <= kLargestNormalized;
    for (std::size_t item = 0; set.normalized && item < frames.size(); ++item)
        for (Keypoint& point : set.points[item])
            point = {point.x * frames[item].width, point.y * frames[item].height, point.object, point.number};
    return set;
}

std::optional<std::vector<std::vector<Index>>> classIdsIn(const LinkedEntry& linked) {
    const bool unnamedIds = linked.clues.isUnnamed() && !isFloat(linked.parts[0].tensor.dtype());
    const auto isColumn = [](const Tensor& part) {
        return part.rank() <= 1 || (part.rank() == 2 && part.shape[1] == 1);
    };
    if ((!linked.clues.namesClasses() && !unnamedIds) || !allParts(linked, isColumn))
        return std::nullopt;
    std::vector<std::vector<Index>> ids;
    for (const LinkedEntry::Part& part : linked.parts) {
        const std::vector<double> values = part.tensor.values();
        if (!areWhole(values))
            return std::nullopt;
        ids.emplace_back(values.begin(), values.end());
    }
    return ids;
}

std::optional<std::vector<Index>> bestClassesIn(const LinkedEntry& linked) {
    const bool logits = linked.clues.isCalled({"logit"});
    if ((!logits && !linked.clues.namesClasses() && !linked.clues.isUnnamed()) || widthOf(linked) < 2 ||
        !allParts(linked, [](const Tensor& part) { return part.rank() == 1; }))
        return std::nullopt;
    std::vector<Index> best;
    for (const LinkedEntry::Part& part : linked.parts) {
        const std::vector<double> scores = part.tensor.values();
        if (scores.empty() || (!logits && !areProbabilities(scores, std::ssize(scores))))
            return std::nullopt;
        best.push_back(std::ranges::max_element(scores) - scores.begin());
    }
    return best;
}

} // namespace ti
