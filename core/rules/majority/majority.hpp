#pragma once

#include "core/rules/majority/file_traits.hpp"

namespace ti {

/// The ways in which a file can be unlike the others, from the surest to the least sure.
enum class Oddity : std::uint8_t { DType, Sizes, Recipe, Order };

struct UsualShape {
    /// One for each axis; nothing where the files vary.
    std::vector<std::optional<Index>> sizes;
    Axes axes; ///< Empty if the files do not agree on them.
    bool mayBeBatch = false;

    /// A shorter batch fits, and so does an upright image among wide ones.
    [[nodiscard]] bool fits(const Shape& shape) const;
};

/// What clearly most files of a folder share. A trait on which they are divided is left out, and makes no file odd.
struct Majority {
    std::optional<DType> dtype;
    std::optional<UsualShape> shape;
    std::optional<Recipe> recipe;
    bool recipeIsExact = false;
    std::optional<ChannelOrder> order;
    bool orderIsDeclared = false;

    [[nodiscard]] static Majority of(std::span<const FileTraits* const> files);

    [[nodiscard]] bool exists() const { return dtype || shape || recipe || order; }
    /// The surest first.
    [[nodiscard]] std::vector<Oddity> odditiesOf(const FileTraits& file) const;
};

/// Whether `count` is enough of `total` to be called most of them.
[[nodiscard]] bool isClearlyMost(Index count, Index total);

} // namespace ti
