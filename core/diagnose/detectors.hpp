#pragma once

#include "core/diagnose/correction.hpp"
#include "core/diagnose/finding.hpp"
#include "core/diagnose/recipe_fit.hpp"

/// The detectors. Each looks at one item, and one that can undo its fault records how in the correction.
namespace ti {

/// The tensor that an item belongs to, which the code of a fix has to suit.
struct Subject {
    Shape shape;
    Layout layout = Layout::None;
    DType dtype = DType::Float32;

    [[nodiscard]] int rank() const { return static_cast<int>(shape.size()); }
    [[nodiscard]] MemoryOrder order() const {
        return isChannelsLast(layout) ? MemoryOrder::Interleaved : MemoryOrder::Planar;
    }
};

/// Below this many pixels a side, there is too little structure to judge.
constexpr Index kSmallestPicture = 12;

[[nodiscard]] inline bool isPictureSized(const ImageView& item) {
    return isChannelLike(item.channels()) && std::min(item.height(), item.width()) >= kSmallestPicture;
}

// structure.cpp

/// The gap between neighbouring pixels over that between distant ones: about 0.15 for a photo and 1 for noise.
[[nodiscard]] double roughnessOf(const ImageView& item);
/// Whether the item varies as smoothly as a picture, and its channels share their edges as colours do.
[[nodiscard]] bool looksLikePhoto(const ImageView& item);
/// `grid` is the scaling on whose grid the item sits as it is, if any.
[[nodiscard]] std::optional<Finding> findScrambledAxes(const ImageView& item, const Subject& subject,
                                                       const std::optional<Scaling>& grid, Correction& correction);
/// `scaling` is the recipe that was applied after the scramble, if any.
[[nodiscard]] Action unscramblingFix(const ImageView& item, const Subject& subject, const Correction& correction,
                                     const Scaling& scaling);
[[nodiscard]] std::optional<Finding> findWrongRowLength(const ImageView& item, const Subject& subject,
                                                        Correction& correction);

// memory_faults.cpp

/// Looks at the whole tensor, since one buffer has one dtype.
[[nodiscard]] std::optional<Finding> findMisreadBytes(const Tensor& tensor, const ImageView& view,
                                                      Correction& correction);
[[nodiscard]] std::optional<Finding> findUnwrittenTail(const ImageView& item, std::span<const Moments> moments,
                                                       MemoryOrder order);

// value_faults.cpp

[[nodiscard]] Finding describeValueFault(const RecipeFit& fit, std::span<const Moments> moments,
                                         const Subject& subject);

// wrapping.cpp

/// `correction.values` must hold the grid that the item sits on.
[[nodiscard]] std::optional<Finding> findWrappedValues(const ImageView& item, std::span<const Moments> moments,
                                                       const Subject& subject, bool thorough, Correction& correction);

// content_risks.cpp

/// A constant frame around a picture.
struct Border {
    Rect content;
    std::vector<double> fill; ///< One value for each channel.
};

/// Only a frame that ends in a sharp, straight edge counts, since a plain background is content.
[[nodiscard]] std::optional<Border> findBorder(const ImageView& item);
[[nodiscard]] Finding describePadding(const Border& border, const ImageView& item, const Correction& correction);
[[nodiscard]] Finding describeBlankItem(std::span<const Moments> moments);
[[nodiscard]] std::optional<Finding> findDeadChannels(std::span<const Moments> channels);
[[nodiscard]] std::optional<Finding> findClipping(const ValueSample& sample);
/// Leaves out the items that `skip` marks.
[[nodiscard]] std::optional<Finding> findDuplicates(const ImageView& view, const Statistics& statistics,
                                                    const std::vector<bool>& skip);

// labels.cpp

struct LabelCount {
    Index id;
    Index count;
};

struct LabelMap {
    std::vector<LabelCount> counts; ///< Over the whole tensor. Fractional ids count towards the nearest whole one.
    std::optional<Finding> finding;
};

/// Recognizes flat regions of a few whole numbers.
[[nodiscard]] std::optional<LabelMap> findLabelMap(const ImageView& view, const Statistics& statistics,
                                                   const Control& control);

} // namespace ti
