#pragma once

#include "core/diagnose/recipe.hpp"
#include "core/tensor/image_view.hpp"

namespace ti {

/// How to get an item's original pixels back.
struct Correction {
    enum class Repair : std::uint8_t { None, SwapBytes, Unscramble, Rewrap };

    Repair repair = Repair::None;
    MemoryOrder order = MemoryOrder::Planar; ///< The order in which the elements were laid out wrongly.
    Index rowLength = 0;                     ///< For `Rewrap`: elements from one true row to the next.
    /// Whether the recipe was applied to the disordered elements, so that its constants must move with them.
    bool scaledAfterDisorder = false;
    std::optional<Hypothesis> values;
    Triple wrapShift{}; ///< Added to the levels modulo 256.

    [[nodiscard]] bool wraps() const { return wrapShift != Triple{}; }
    [[nodiscard]] bool undoesFault() const {
        return repair != Repair::None || wraps() || (values && !values->isHealthy());
    }
    [[nodiscard]] bool sameAs(const Correction& other) const;
    /// The 0..255 level of a value of the repaired item. Needs `values`.
    [[nodiscard]] double level(Index c, double value) const;
};

/// The item with its elements where they belong. Values keep their units.
[[nodiscard]] ImageView repaired(const ImageView& item, const Correction& correction);

} // namespace ti
