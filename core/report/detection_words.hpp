#pragma once

#include "core/meaning/detections/matches.hpp"
#include "core/report/kind_words.hpp"

namespace ti {

/// "person (89%), dog (61%) and 3 more", or "no detection (the best score is 0.0007)".
[[nodiscard]] std::string detectionsText(const Detections& detections, const ClassNames* names, std::size_t most);
/// "person (89%) from 12, 40 to 200, 310".
[[nodiscard]] std::string detectionText(const Detections& detections, const Detection& detection,
                                        const ClassNames* names);
[[nodiscard]] VerdictWords verdictOf(const Detections& detections, const ClassNames* names);
[[nodiscard]] SummaryTable tableOf(const Detections& detections, const ClassNames* names, double leastScore);

/// "A and B share 11 detections; 2 are only in A and 1 only in B."
[[nodiscard]] std::string matchesText(const DetectionMatches& matches);
/// A line for each detection that only one side has.
[[nodiscard]] std::vector<std::string> unmatchedLines(const DetectionMatches& matches, const Detections& a,
                                                      const Detections& b, const ClassNames* names);

} // namespace ti
