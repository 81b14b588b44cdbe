#pragma once

#include "core/dataset/audit.hpp"
#include "core/report/verdict.hpp"

/// An audit of a dataset, in words.
namespace ti {

[[nodiscard]] VerdictWords verdictOf(const Audit& audit);
[[nodiscard]] VerdictWords verdictOf(const Finding& finding, const Audit& audit);
[[nodiscard]] Outcome outcomeOf(const Finding& finding);
[[nodiscard]] std::vector<CheckLine> checklistOf(const Audit& audit);
/// "1204 images, 1595 boxes".
[[nodiscard]] std::string sizeText(const Audit& audit);
/// Where a case is: "labels/a.txt:3", or its image.
[[nodiscard]] std::string placeOf(const AuditCase& found, const Dataset& dataset);
/// One line with the case's place, its original and its detail.
[[nodiscard]] std::string caseText(const AuditCase& found, const Dataset& dataset);
/// Two lines of Python with the training split's mean and std. Empty if they are not known.
[[nodiscard]] std::string normalizationCode(const Audit& audit);
/// "objects" or "images".
[[nodiscard]] std::string_view countedInClasses(const Audit& audit);
[[nodiscard]] std::string classesTable(const Audit& audit, Index mostRows);
[[nodiscard]] std::string auditText(const Audit& audit);

// audit_html.cpp
/// It reads the images that it shows again.
[[nodiscard]] std::string auditHtml(const Audit& audit, const Control& control);

} // namespace ti
