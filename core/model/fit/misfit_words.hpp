#pragma once

#include "core/diagnose/inspection.hpp"
#include "core/model/model.hpp"

/// How a tensor does not fit a model, in words.
namespace ti {

struct MisfitWords {
    std::string title;  ///< A clause: "Normalize is missing".
    std::string detail; ///< Whole sentences.
};

/// For a broken rule of the model's. If that is not `sure`, the words hedge.
[[nodiscard]] MisfitWords misfitWords(const Mismatch& mismatch, const Inspection& inspection, const Model& model,
                                      bool sure);

/// Rounded down, so that what is not sure never reads as if it were.
[[nodiscard]] std::string confidencePercent(double confidence);
/// By its owner if it has one, and else by its numbers.
[[nodiscard]] std::string constantsPhrase(const Recipe& recipe);
/// "most likely with ImageNet's mean and std"; empty where the family says it all.
[[nodiscard]] std::string memberPhrase(const WantedValues& values);
/// "standardized input, most likely with ImageNet's mean and std", to follow "trained on" or "takes".
[[nodiscard]] std::string wantedPhrase(const WantedValues& values);

} // namespace ti
