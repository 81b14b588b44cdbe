#pragma once

#include "core/diagnose/inspection.hpp"
#include "core/report/verdict.hpp"

namespace ti {

/// "Photo", "Class ids".
[[nodiscard]] std::string_view titleOf(Kind kind);
/// For a chip: "Video, likely", or with no doubt once it is stated or declared.
[[nodiscard]] std::string kindTitle(const Inspection& inspection);
/// A name for each axis of the tensor as it is stored.
[[nodiscard]] std::vector<std::string> axisNamesOf(const Inspection& inspection);
/// What one item is called: "frame", "slice" or "item".
[[nodiscard]] std::string_view itemNounOf(const Inspection& inspection);

/// The verdict on a healthy tensor of a kind that has no recipe to tell of; nothing for any other.
[[nodiscard]] std::optional<VerdictWords> kindVerdictOf(const Inspection& inspection);
/// "xyxy in pixels", or with the doubt: "likely cxcywh from 0 to 1".
[[nodiscard]] std::string boxFormatText(const BoxReading& reading);
/// What was found to be sound in the entries that belong to the images.
[[nodiscard]] std::vector<CheckLine> sampleChecksOf(const Inspection& inspection);
/// Those entries, with a list's members as one: "targets.*.boxes (boxes, xyxy in pixels)". Empty if there are none.
[[nodiscard]] std::string relatedText(const Annotations& annotations);

/// What says more than the numbers themselves: the best classes of scores, or how often each class id occurs.
struct SummaryTable {
    std::string caption;
    std::vector<std::string> columns;
    std::vector<std::string> rowNames;
    std::vector<std::vector<std::string>> rows;
};

[[nodiscard]] bool hasSummaryTable(const Inspection& inspection);
[[nodiscard]] std::optional<SummaryTable> summaryTableOf(const Inspection& inspection);

} // namespace ti
