#pragma once

#include "core/model/model.hpp"

#include <functional>

namespace ti {

/// One hypothesis about the input that a model was trained on.
struct InputGuess {
    Family family;
    const Recipe* recipe; ///< Null for `Family::Other`.
    ChannelOrder order;
};

/// A probability distribution over the built-in recipes and the two channel orders, updated by Bayes' rule.
class Beliefs {
public:
    /// Starts from priors that reflect how common each recipe is.
    explicit Beliefs(Index channels);
    /// Starts from a known recipe, which must outlive this object, so that only the order is uncertain. `ofConstants`
    /// is the order that the recipe's constants are meant for, if they show one.
    Beliefs(const Recipe& stated, ChannelOrder ofConstants);

    /// Updates the distribution. `likelihood` gives the likelihood of some evidence under a guess, up to a common
    /// factor.
    void weigh(const std::function<double(const InputGuess&)>& likelihood);

    /// The likeliest family, or unknown if none is likely enough to report. `Family::Other` comes with no recipe.
    [[nodiscard]] WantedValues values() const;
    [[nodiscard]] WantedOrder order() const;
    [[nodiscard]] double shareOf(const std::function<bool(const InputGuess&)>& holds) const;

private:
    std::vector<InputGuess> m_guesses;
    std::vector<double> m_weights;
};

/// The density of Student's t distribution, whose heavy tails keep a single outlier from ruling out a guess.
[[nodiscard]] double densityAround(double value, double centre, double spread);

} // namespace ti
