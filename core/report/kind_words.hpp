#pragma once

#include "core/diagnose/inspection.hpp"
#include "core/report/verdict.hpp"

namespace ti {

/// "Photo", "Class ids".
[[nodiscard]] std::string_view titleOf(Kind kind);
/// For a chip: "Video, likely", or just "Video" if the kind is stated or declared.
[[nodiscard]] std::string kindTitle(const Inspection& inspection);
/// A name for each axis of the tensor as it is stored.
[[nodiscard]] std::vector<std::string> axisNamesOf(const Inspection& inspection);
/// What one item is called: "frame", "slice" or "item".
[[nodiscard]] std::string_view itemNounOf(const Inspection& inspection);

/// The verdict on a healthy tensor of a kind that has no recipe; nothing for other kinds.
[[nodiscard]] std::optional<VerdictWords> kindVerdictOf(const Inspection& inspection);
/// "xyxy in pixels", or for a guess "perhaps cxcywh from 0 to 1".
[[nodiscard]] std::string boxFormatText(const BoxReading& reading);
/// The checks that the images' boxes, keypoints and masks have passed.
[[nodiscard]] std::vector<CheckLine> sampleChecksOf(const Inspection& inspection);
/// The entries related to the images, with a list as one: "targets.*.boxes (boxes, xyxy in pixels)". May be empty.
[[nodiscard]] std::string relatedText(const Annotations& annotations);

/// A summary to show in place of raw numbers: the top classes of scores, or how often each class id occurs.
struct SummaryTable {
    std::string caption;
    std::vector<std::string> columns;
    std::vector<std::string> rowNames;
    std::vector<std::vector<std::string>> rows;
};

[[nodiscard]] bool hasSummaryTable(const Inspection& inspection);
[[nodiscard]] std::optional<SummaryTable> summaryTableOf(const Inspection& inspection, double leastScore = kUsualScore);

} // namespace ti
