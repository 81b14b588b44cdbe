#pragma once

#include "core/model/fit/predictions.hpp"
#include "core/report/inspection_text.hpp"

/// What a model expects, and what it predicts, in words.
namespace ti {

[[nodiscard]] VerdictWords verdictOf(const Model& model);
/// The input, the values, the constants and the channel order, each with how sure it is.
[[nodiscard]] std::vector<Remark> remarksOf(const Model& model);
/// Python, from an image at `path` to the model's input. Empty if its recipe is unknown. It is in model_code.cpp.
[[nodiscard]] std::string preprocessingCode(const Model& model, Dialect dialect);
[[nodiscard]] std::string modelText(const Model& model, Dialect dialect);

/// "tabby (62%), tiger cat (24%)", or a description of any other output.
[[nodiscard]] std::string predictionText(const Prediction& prediction, const Predictions& predictions,
                                         std::size_t mostClasses = 3);
/// Whether `cause`, such as "The fix", changes the prediction, and whether the input had to be reshaped. May be empty.
[[nodiscard]] std::string remarkOn(const Predictions& predictions, std::string_view cause);

/// The titles of two predictions, and the cause of their difference. A prediction with no title is left out.
struct PredictionTitles {
    std::string first;
    std::string second;
    std::string cause;

    [[nodiscard]] static PredictionTitles ofFix(const Predictions& predictions);
    [[nodiscard]] static PredictionTitles ofPair() {
        return {"prediction for A", "prediction for B", "The difference"};
    }
    /// Each prediction that exists and has a title, with that title.
    [[nodiscard]] std::vector<std::pair<std::string, const Prediction*>> of(const Predictions& predictions) const;
};

/// Whole lines; none if the model cannot be run at all.
[[nodiscard]] std::string predictionsText(const Predictions& predictions, const PredictionTitles& titles);
/// Whole lines on the model that a tensor is checked against, with the evidence.
[[nodiscard]] std::string modelSummaryText(const Model& model);
/// The same for a comparison, with how B fits the model, and both predictions.
[[nodiscard]] std::string pairModelText(const Model& model, const Inspection& b, const Predictions& predictions);

} // namespace ti
