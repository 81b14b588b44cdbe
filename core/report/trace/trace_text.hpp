#pragma once

#include "core/report/trace/trace_verdict.hpp"
#include "core/trace/trace_comparison.hpp"

/// A trace, or a comparison of two traces, as text and HTML.
namespace ti {

/// The lines around a site, each with its number, and a mark on those of the statement.
[[nodiscard]] std::string excerptText(const Site& site);
/// The steps as a table, the verdict, its source and its fix.
[[nodiscard]] std::string traceText(const Trace& trace);

// trace_comparison_text.cpp

/// The value of a property at a step: "RGB", "224 by 224".
[[nodiscard]] std::string propertyValueText(Divergence::Property property, const Trace& trace, const Step& step);
/// "The channel order differs", and a sentence or two that name the line in each trace.
[[nodiscard]] VerdictWords verdictOf(const Divergence& divergence, const TracePair& pair);
[[nodiscard]] VerdictWords verdictOf(const TracePair& pair);
[[nodiscard]] std::vector<CheckLine> checklistOf(const TracePair& pair);
[[nodiscard]] std::string traceComparisonText(const TracePair& pair);
/// The table of some steps.
[[nodiscard]] std::string stepsText(const Trace& trace, const std::vector<Index>& steps);

// trace_html.cpp

[[nodiscard]] std::string traceHtml(const Trace& trace);
[[nodiscard]] std::string traceComparisonHtml(const TracePair& pair);

} // namespace ti
