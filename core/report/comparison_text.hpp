#pragma once

#include "core/compare/comparison.hpp"

namespace ti {

/// One metric before and after the causes are undone.
struct MetricRow {
    std::string name;
    std::string before;
    std::string after;
};

[[nodiscard]] std::vector<MetricRow> metricRows(const Comparison& comparison);
/// The error left after this step, as "0.12 RMS", or why it cannot be measured.
[[nodiscard]] std::string leftText(const Cause& cause);
/// That error relative to the largest of any step, from 0 to 1, for a bar. Nothing while the sizes differ.
[[nodiscard]] std::optional<double> shareLeft(const Cause& cause, const Comparison& comparison);
/// The code that undoes all causes; empty if there is none.
[[nodiscard]] std::string fixText(const Comparison& comparison, std::optional<Dialect> dialect);
/// The recovered pipeline in the library that reproduces it exactly, unless `dialect` asks for C++ or torch.
[[nodiscard]] std::string pipelineText(const Comparison& comparison, std::optional<Dialect> dialect = {});
[[nodiscard]] std::string_view languageOfPipeline(const Comparison& comparison, std::optional<Dialect> dialect);
/// A line for each detection that only one side has.
[[nodiscard]] std::vector<std::string> unmatchedLinesOf(const Comparison& comparison);
/// `moreLines` go before the next action.
[[nodiscard]] std::string comparisonText(const Comparison& comparison, std::optional<Dialect> dialect,
                                         const std::string& moreLines = {});

} // namespace ti
