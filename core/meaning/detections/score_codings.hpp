#pragma once

#include "core/meaning/detections/box_codings.hpp"
#include "core/meaning/kinds/top_classes.hpp"

/// The ways in which a head's further numbers give a score and a class. Each function returns nothing unless the
/// numbers look that way.
namespace ti {

struct ScoreDecoder {
    /// The best class of one row of scores.
    ClassScore (*decode)(std::span<const double> row) = nullptr;
    std::optional<Index> classes;
    bool hasBackground = false;
    Index firstId = 0;
    bool startsWithObjectness = false; ///< No score of a row is then above its first number.
};

/// The probability of any object, and then that of each class if there is one.
[[nodiscard]] std::optional<ScoreDecoder> objectnessAndClasses(const HeadParts& parts, const HeadContext& context);
[[nodiscard]] std::optional<ScoreDecoder> scoreForEachClass(const HeadParts& parts, const HeadContext& context);
/// Probabilities that add up to 1, of which the first is the background's.
[[nodiscard]] std::optional<ScoreDecoder> backgroundFirst(const HeadParts& parts, const HeadContext& context);
/// Logits for a softmax, of which the last stands for no object.
[[nodiscard]] std::optional<ScoreDecoder> logitsWithNoObject(const HeadParts& parts, const HeadContext& context);
/// A logit for each class, for a sigmoid.
[[nodiscard]] std::optional<ScoreDecoder> logitForEachClass(const HeadParts& parts, const HeadContext& context);
/// One score, whose class is in the head's ids.
[[nodiscard]] std::optional<ScoreDecoder> scoreAndId(const HeadParts& parts, const HeadContext& context);

} // namespace ti
