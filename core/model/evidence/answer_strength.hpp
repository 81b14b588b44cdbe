#pragma once

#include "core/model/evidence/beliefs.hpp"
#include "core/model/run/runner.hpp"

namespace ti {

/// How well a detector or a classifier of many classes answers under each family's usual recipe.
///
/// The strongest answer does not pick the family, since wrong input often gives the highest scores of all. But a family
/// under which the answers collapse is ruled out.
struct AnswerStrength {
    /// For each of `kListedFamilies`: the best score among the photos, or 0 if the answers are nonsense.
    std::vector<double> scores;
    std::string head;
    Family usualOfHead = Family::Unknown;

    /// `images` are RGB from 0 to 255. Returns nothing for a model whose answer has no such scores.
    [[nodiscard]] static std::optional<AnswerStrength> of(Runner& runner, std::span<const ImageView> images,
                                                          ChannelOrder order, const Control& control);

    [[nodiscard]] double likelihoodUnder(const InputGuess& guess) const;
    [[nodiscard]] std::vector<std::string> sentences() const;

private:
    [[nodiscard]] bool collapsesUnder(Family family) const;
};

} // namespace ti
