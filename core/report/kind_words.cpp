#include "core/report/kind_words.hpp"

#include "core/base/english.hpp"
#include "core/base/number_text.hpp"
#include "core/base/strings.hpp"
#include "core/report/detection_words.hpp"

namespace ti {
namespace {

std::vector<std::string> tableAxisNames(Index rank, std::vector<std::string> last) {
    last.erase(last.begin(), last.end() - std::min(rank, std::ssize(last)));
    const bool hasBatch = rank > std::ssize(last);
    last.insert(last.begin(), rank - last.size(), "other");
    if (hasBatch)
        last[0] = "batch";
    return last;
}

VerdictWords measurementVerdict(const Inspection& inspection, const MeasuredRange& range) {
    const ImageView& view = inspection.view;
    std::string what = "A map";
    if (inspection.meaning.is(Kind::Volume))
        what = "A volume of " + counted(inspection.form().sizeOf(AxisRole::Depth), "slice");
    else if (view.channels() > 1)
        what = view.channels() == 2 ? "A flow field" : "A map of " + counted(view.channels(), "band");
    std::vector<std::string> sentences;
    if (inspection.meaning.values.white)
        sentences.push_back(fmt::format("Its samples fit in {}.", recipeTitle(inspection)));
    if (const Index holes = inspection.statistics.all.nonFinite(); holes > 0)
        sentences.push_back(fmt::format("It has holes: {} are NaN or Inf.", counted(holes, "value")));
    if (range.noData)
        sentences.push_back(fmt::format("{} seems to stand for no data.", numberText(*range.noData, 6)));
    return {"",
            fmt::format("{}, {} from {} to {}", what, range.trimmed ? "mostly" : "running", numberText(range.low, 4),
                        numberText(range.high, 4)),
            joined(sentences, " ")};
}

Index boxesIn(const BoxSet& set) {
    Index count = 0;
    for (const BoxesOfImage& image : set.images)
        count += std::ssize(image.boxes);
    return count;
}

std::string boxCountText(Index count) {
    return count == 1 ? "1 box" : fmt::format("{} boxes", count);
}

bool hasAnyOf(const Inspection& inspection, std::initializer_list<FindingId> ids) {
    return std::ranges::any_of(inspection.findings,
                               [&](const Finding& finding) { return std::ranges::count(ids, finding.id) > 0; });
}

SummaryTable topClassesTable(const std::vector<TopClasses>& top, const ClassNames* names) {
    SummaryTable table{"The best classes of each row, with their scores as stored.",
                       {"best", "2nd", "3rd", "4th", "5th"}};
    for (const TopClasses& classes : top) {
        table.rowNames.push_back(std::to_string(table.rows.size()));
        std::vector<std::string>& row = table.rows.emplace_back();
        for (const auto& [id, score] : classes)
            row.push_back(fmt::format("{}: {}", classTitle(id, names), numberText(score, 3)));
    }
    table.columns.resize(std::ranges::max(table.rows, {}, &std::vector<std::string>::size).size());
    return table;
}

SummaryTable classCountsTable(const LabelMap& labels, Index all, const ClassNames* names) {
    SummaryTable table{"How often each class id occurs.", {"class", "count", "share"}};
    for (const auto& [id, count] : labels.counts) {
        table.rowNames.push_back(std::to_string(table.rows.size()));
        table.rows.push_back({classTitle(id, names), std::to_string(count),
                              percentText(static_cast<double>(count) / static_cast<double>(all))});
    }
    return table;
}

} // namespace

std::string_view titleOf(Kind kind) {
    constexpr std::array<std::string_view, kKindNames.size()> kTitles{
        "Photo", "Video",     "Volume",    "Map",    "Feature maps", "Label map",    "Patches",
        "Boxes", "Keypoints", "Class ids", "Scores", "Detections",   "Other numbers"};
    return kTitles[static_cast<std::size_t>(kind)];
}

std::string kindTitle(const Inspection& inspection) {
    const KindReading& kind = inspection.meaning.kind;
    // These two kinds are the defaults for their shapes, so they are not marked as guesses.
    const bool guessed = kind.basis == Basis::Inferred && kind.value != Kind::Photo && kind.value != Kind::Other;
    return std::string(titleOf(kind.value)) + (guessed ? ", likely" : "");
}

std::vector<std::string> axisNamesOf(const Inspection& inspection) {
    const Index rank = inspection.asStored().tensor.rank();
    switch (inspection.meaning.kind.value) {
    case Kind::Patches:
        return tableAxisNames(rank, inspection.tensor.rank() == 4 ? std::vector<std::string>{"value"}
                                                                  : std::vector<std::string>{"patch", "value"});
    case Kind::Boxes: return tableAxisNames(rank, {"box", "coordinate"});
    case Kind::Keypoints: return tableAxisNames(rank, {"keypoint", "coordinate"});
    case Kind::Scores: return tableAxisNames(rank, {"class"});
    case Kind::Detections:
        return inspection.tensor.shape.back() == inspection.meaning.detections->rows
                   ? tableAxisNames(rank, {"value", "box"})
                   : tableAxisNames(rank, {"box", "value"});
    case Kind::ClassIds: return tableAxisNames(rank, {});
    case Kind::Other: return std::vector<std::string>(rank, "other");
    default: return inspection.axes().names();
    }
}

std::string_view itemNounOf(const Inspection& inspection) {
    if (inspection.axes().find(AxisRole::Depth) >= 0)
        return "slice";
    return inspection.meaning.is(Kind::Video) ? "frame" : "item";
}

std::optional<VerdictWords> kindVerdictOf(const Inspection& inspection) {
    const ValueDomain& values = inspection.meaning.values;
    const Annotations& annotations = *inspection.annotations;
    if (inspection.meaning.detections)
        return verdictOf(*inspection.meaning.detections, annotations.classNames.get());
    if (values.measured)
        return measurementVerdict(inspection, *values.measured);
    if (values.labels && inspection.meaning.is(Kind::ClassIds) && !values.labels->counts.empty()) {
        const std::vector<LabelCount>& counts = values.labels->counts;
        return VerdictWords{"",
                            fmt::format("{} of {} {}", counted(inspection.tensor.size(), "id"), counts.size(),
                                        counts.size() == 1 ? "class" : "classes"),
                            fmt::format("They run from {} to {}.", counts.front().id, counts.back().id)};
    }
    if (values.labels)
        return VerdictWords{"", "A label map with " + counted(std::ssize(values.labels->counts), "id")};
    if (!values.top.empty() && !values.top[0].empty())
        return VerdictWords{"", fmt::format("Likely scores of {} classes", inspection.tensor.shape.back()),
                            fmt::format("The best{} is class {}.", values.top.size() > 1 ? " in the first row" : "",
                                        classTitle(values.top[0][0].id, annotations.classNames.get()))};
    if (inspection.meaning.is(Kind::Boxes) && !annotations.boxes.empty()) {
        const Index count = boxesIn(annotations.boxes[0]);
        return VerdictWords{"", count == 0 ? "No boxes"
                                           : boxCountText(count) + ", " + boxFormatText(annotations.boxes[0].reading)};
    }
    return std::nullopt;
}

std::string boxFormatText(const BoxReading& reading) {
    return (reading.decided ? "" : "perhaps ") + reading.format.title();
}

std::vector<CheckLine> sampleChecksOf(const Inspection& inspection) {
    using enum FindingId;
    const Annotations& annotations = *inspection.annotations;
    std::vector<CheckLine> lines;
    if (annotations.related.empty() || inspection.coverage.isUnchecked(Check::OtherEntries))
        return lines;
    if (!hasAnyOf(inspection, {InvertedBoxes, EmptyBoxes, BoxesOutside, TargetsUnscaled}))
        for (const BoxSet& set : annotations.boxes)
            if (const Index count = boxesIn(set); count > 0)
                lines.push_back({CheckStatus::Passed, fmt::format("{} well formed and inside ({})", boxCountText(count),
                                                                  boxFormatText(set.reading))});
    if (!annotations.keypoints.empty() && !hasAnyOf(inspection, {KeypointsOutside, TargetsUnscaled}))
        lines.push_back({CheckStatus::Passed, "Keypoints inside their images"});
    if (std::ranges::any_of(annotations.masks, &MaskSet::isDrawn) && !hasAnyOf(inspection, {MaskMisaligned}) &&
        !inspection.coverage.isUnchecked(Check::Alignment))
        lines.push_back({CheckStatus::Passed, "Masks follow the images' edges"});
    return lines;
}

std::string relatedText(const Annotations& annotations) {
    std::vector<std::string> parts;
    for (const RelatedEntry& related : annotations.related)
        parts.push_back(fmt::format("{} ({}{})", related.name, nameOf(related.kind),
                                    related.boxes ? ", " + boxFormatText(*related.boxes) : ""));
    return joined(parts);
}

bool hasSummaryTable(const Inspection& inspection) {
    const ValueDomain& values = inspection.meaning.values;
    return inspection.meaning.detections || !values.top.empty() ||
           (values.labels && inspection.meaning.is(Kind::ClassIds));
}

std::optional<SummaryTable> summaryTableOf(const Inspection& inspection, double leastScore) {
    const ValueDomain& values = inspection.meaning.values;
    const ClassNames* names = inspection.annotations->classNames.get();
    if (!hasSummaryTable(inspection))
        return std::nullopt;
    if (inspection.meaning.detections)
        return tableOf(*inspection.meaning.detections, names, leastScore);
    return values.labels ? classCountsTable(*values.labels, inspection.tensor.size(), names)
                         : topClassesTable(values.top, names);
}

} // namespace ti
