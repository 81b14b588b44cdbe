#include "core/report/detection_words.hpp"

#include "core/base/english.hpp"
#include "core/base/number_text.hpp"
#include "core/base/strings.hpp"

namespace ti {
namespace {

/// Whole pixels, or three digits of a share.
std::string coordinateText(double value, const Corners& box) {
    return box.right > kLargestUnitCoordinate ? std::to_string(std::llround(value)) : fmt::format("{:.3f}", value);
}

std::string scoredTitle(const Detections& detections, const Detection& detection, const ClassNames* names) {
    return fmt::format("{} ({:.0f}%)", detections.titleOf(detection, names), 100 * detection.score);
}

} // namespace

std::string detectionsText(const Detections& detections, const ClassNames* names, std::size_t most) {
    std::vector<std::string> parts;
    for (Index item = 0; item < std::ssize(detections.items); ++item)
        for (const Detection& detection : detections.of(item))
            parts.push_back(scoredTitle(detections, detection, names));
    if (parts.empty())
        return fmt::format("no detection (the best score is {})", numberText(detections.bestScore, 2));
    if (parts.size() <= most)
        return joined(parts);
    const std::size_t others = parts.size() - most;
    parts.resize(most);
    return fmt::format("{} and {} more", joined(parts), others);
}

std::string detectionText(const Detections& detections, const Detection& detection, const ClassNames* names) {
    const Corners& box = detection.box;
    return fmt::format("{} from {}, {} to {}, {}", scoredTitle(detections, detection, names),
                       coordinateText(box.left, box), coordinateText(box.top, box), coordinateText(box.right, box),
                       coordinateText(box.bottom, box));
}

VerdictWords verdictOf(const Detections& detections, const ClassNames* names) {
    constexpr std::size_t kMostNamed = 3;
    Index count = 0;
    for (Index item = 0; item < std::ssize(detections.items); ++item)
        count += std::ssize(detections.of(item));
    const std::string where =
        detections.items.size() > 1 ? " in " + counted(std::ssize(detections.items), "image") : "";
    const std::string head = fmt::format("It is read as {}", detections.head);
    if (count == 0)
        return {"", "No detection" + where,
                fmt::format("{}, whose best score is {}.", head, numberText(detections.bestScore, 2))};
    return {"", counted(count, "detection") + where,
            fmt::format("{}: {}.", head, detectionsText(detections, names, kMostNamed))};
}

SummaryTable tableOf(const Detections& detections, const ClassNames* names, double leastScore) {
    const bool isBatch = detections.items.size() > 1;
    SummaryTable table{fmt::format("The detections with a score of {} or more, after suppression, {}.",
                                   numberText(leastScore, 2),
                                   detections.isNormalized ? "from 0 to 1 across the input" : "in the input's pixels"),
                       {"class", "score", "left", "top", "right", "bottom"}};
    for (Index item = 0; item < std::ssize(detections.items); ++item) {
        for (const Detection& detection : detections.of(item, leastScore)) {
            const Corners& box = detection.box;
            table.rowNames.push_back(isBatch ? fmt::format("item {}", item) : std::to_string(table.rows.size()));
            table.rows.push_back({detections.titleOf(detection, names), fmt::format("{:.2f}", detection.score),
                                  coordinateText(box.left, box), coordinateText(box.top, box),
                                  coordinateText(box.right, box), coordinateText(box.bottom, box)});
        }
    }
    return table;
}

std::string matchesText(const DetectionMatches& matches) {
    if (matches.haveOtherUnits)
        return "The detections cannot be matched, since one side's boxes are in pixels and the other's run from 0 to "
               "1.";
    if (matches.areAllShared())
        return matches.both == 0 ? "Neither A nor B has a detection."
                                 : fmt::format("A and B have the same {}.", counted(matches.both, "detection"));
    return fmt::format("A and B share {}, with {} only in A and {} only in B.", counted(matches.both, "detection"),
                       matches.onlyA, matches.onlyB);
}

std::vector<std::string> unmatchedLines(const DetectionMatches& matches, const Detections& a, const Detections& b,
                                        const ClassNames* names) {
    constexpr std::size_t kMostLines = 16;
    std::vector<std::string> lines;
    for (std::size_t number = 0; number < matches.items.size(); ++number) {
        const std::string item = matches.items.size() > 1 ? fmt::format(", item {}", number) : "";
        for (const Detection& detection : matches.items[number].onlyA)
            lines.push_back(fmt::format("only in A{}: {}", item, detectionText(a, detection, names)));
        for (const Detection& detection : matches.items[number].onlyB)
            lines.push_back(fmt::format("only in B{}: {}", item, detectionText(b, detection, names)));
    }
    if (const std::size_t all = lines.size(); all > kMostLines) {
        lines.resize(kMostLines);
        lines.push_back(fmt::format("and {} more", all - kMostLines));
    }
    return lines;
}

} // namespace ti
