#pragma once

#include "core/model/model.hpp"

/// What a model expects, in words.
namespace ti {

/// Rounded down, so that an uncertain result never reads as certain.
[[nodiscard]] std::string confidencePercent(double confidence);
/// A listed recipe by its name, such as "ImageNet's mean and std", and any other by its numbers.
[[nodiscard]] std::string constantsPhrase(const Recipe& recipe);
/// "most likely with ImageNet's mean and std"; empty where the family says it all.
[[nodiscard]] std::string memberPhrase(const WantedValues& values);
/// "standardized input, most likely with ImageNet's mean and std", to follow "trained on" or "takes".
[[nodiscard]] std::string wantedPhrase(const WantedValues& values);

} // namespace ti
