#pragma once

#include "core/meaning/basis.hpp"
#include "core/meaning/kinds/measured_range.hpp"
#include "core/meaning/kinds/top_classes.hpp"
#include "core/meaning/label_map.hpp"
#include "core/meaning/recipes/recipe_fit.hpp"

namespace ti {

/// The coarse class of value range that the report shows. The recipe gives the actual normalization.
enum class Range : std::uint8_t { Raw, Normalized, Standardized, Unusual };

[[nodiscard]] std::string_view nameOf(Range range);
[[nodiscard]] Range parseRange(std::string_view name);
[[nodiscard]] Range rangeOf(DType dtype, const Moments& values);

/// Values count as standardized if their std is between the first two limits, and their mean is within the third of 0.
constexpr double kLowestStandardizedStd = 0.5;
constexpr double kHighestStandardizedStd = 1.5;
constexpr double kStandardizedMean = 0.5;

/// What a tensor's numbers stand for.
struct ValueDomain {
    Basis basis = Basis::Inferred;
    Range range = Range::Unusual;
    /// The value of white in an integer image of more or fewer than 8 bits.
    std::optional<double> white;
    /// The recipe of most items, as it fits once their faults are undone.
    std::optional<RecipeFit> recipe;
    std::optional<LabelMap> labels;
    std::optional<MeasuredRange> measured; ///< Set for a map or a volume.
    std::vector<TopClasses> top;           ///< For scores, the top classes of each of the first rows.
    bool structureless = false;            ///< Neighbouring values are unrelated, as in random numbers.

    /// Fills in what the dtype, the file and the extremes tell. The other fields are set when the items are examined.
    [[nodiscard]] static ValueDomain of(const Tensor& tensor, const Moments& values);
};

} // namespace ti
