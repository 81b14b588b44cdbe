#pragma once

#include "core/rules/majority/file_traits.hpp"

namespace ti {

/// The ways in which a file can differ from the majority, from the most certain to the least.
enum class Outlier : std::uint8_t { DType, Sizes, Recipe, Order };

struct UsualShape {
    /// The size of each axis, or nothing for an axis on which the files vary.
    std::vector<std::optional<Index>> sizes;
    Axes axes; ///< Empty if the files do not agree on their axes.
    bool mayBeBatch = false;

    /// A smaller batch also fits, and so does a portrait image among landscape ones.
    [[nodiscard]] bool fits(const Shape& shape) const;
};

/// The traits that a clear majority of a folder's files share. A trait on which the files are divided is absent, and
/// makes no file an outlier.
struct Majority {
    std::optional<DType> dtype;
    std::optional<UsualShape> shape;
    std::optional<Recipe> recipe;
    bool recipeIsExact = false;
    std::optional<ChannelOrder> order;
    bool orderIsDeclared = false;

    [[nodiscard]] static Majority of(std::span<const FileTraits* const> files);

    [[nodiscard]] bool exists() const { return dtype || shape || recipe || order; }
    /// The ways in which this file differs from the majority, the most certain first.
    [[nodiscard]] std::vector<Outlier> outliersOf(const FileTraits& file) const;
};

/// Whether `count` is a clear majority of `total`.
[[nodiscard]] bool isClearlyMost(Index count, Index total);

} // namespace ti
