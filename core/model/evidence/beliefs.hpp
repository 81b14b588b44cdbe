#pragma once

#include "core/model/model.hpp"

#include <functional>

namespace ti {

/// One input that a model may have been trained on.
struct InputGuess {
    Family family;
    const Recipe* recipe; ///< Null for `Family::Other`.
    ChannelOrder order;
};

/// How likely each listed recipe is under each channel order, given the evidence so far.
class Beliefs {
public:
    /// Starts from how common each is.
    explicit Beliefs(Index channels);
    /// With the recipe known, which must outlive this, only the order is open. Its constants may be meant for one.
    Beliefs(const Recipe& stated, ChannelOrder ofConstants);

    /// `likelihood` is how likely some evidence is under a guess, in any unit that all guesses share.
    void weigh(const std::function<double(const InputGuess&)>& likelihood);

    /// The likeliest family, or unknown if it is not likely enough to name. For `Family::Other` it has no recipe.
    [[nodiscard]] WantedValues values() const;
    [[nodiscard]] WantedOrder order() const;
    [[nodiscard]] double shareOf(const std::function<bool(const InputGuess&)>& holds) const;

private:
    std::vector<InputGuess> m_guesses;
    std::vector<double> m_weights;
};

/// A density like the normal one, but with Student's heavy tails, so that no one odd figure rules a guess out.
[[nodiscard]] double densityAround(double value, double centre, double spread);

} // namespace ti
