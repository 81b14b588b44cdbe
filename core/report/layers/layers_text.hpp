#pragma once

#include "core/model/layers/model_comparison.hpp"
#include "core/report/verdict.hpp"

/// A comparison of two models, in words.
namespace ti {

[[nodiscard]] VerdictWords verdictOf(const ModelComparison& comparison);

struct NextStep {
    std::string text;
    std::string code; ///< It may be empty.
};

[[nodiscard]] NextStep nextStepOf(const ModelComparison& comparison);
/// What was run, and what could not be compared.
[[nodiscard]] std::vector<CheckLine> checklistOf(const ModelComparison& comparison);
/// "The same for 4 of 16 inputs". Empty for saved activations, and for answers of no known kind.
[[nodiscard]] std::string agreementText(const ModelComparison& comparison);
/// "41.2 dB", "exact", "NaN or Inf" or "other size".
[[nodiscard]] std::string sqnrText(const ComparedLayer& layer);
/// A sentence with the layer's names, shape and figures.
[[nodiscard]] std::string layerText(const ComparedLayer& layer);
/// A sentence on whose weights are shown for a layer that has `filters`.
[[nodiscard]] std::string weightsText(const ComparedLayer& layer);
/// Lists the layers around the diverging one, or else the worst few.
[[nodiscard]] std::string modelComparisonText(const ModelComparison& comparison);
/// Every layer, as a table.
[[nodiscard]] std::string layersTable(const ModelComparison& comparison);

// layers_html.cpp
[[nodiscard]] std::string modelComparisonHtml(const ModelComparison& comparison);

/// The height of a layer on a plot, which has no room for infinities.
[[nodiscard]] double plottedSqnrOf(const ComparedLayer& layer, const Precision& precision);

} // namespace ti
