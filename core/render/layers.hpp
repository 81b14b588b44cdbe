#pragma once

#include "core/render/rendition.hpp"

namespace ti {

/// Something drawn in lines over an image, at whatever size that is shown.
struct Figure {
    enum class Type : std::uint8_t {
        Box,
        Point, ///< At the left and top of `place`.
        Line,  ///< From there to its right and bottom.
    };

    Type type = Type::Box;
    Corners place; ///< In the image's pixels.
    Colour colour = 0;
    std::string label;
};

/// Enough to tell the colours apart, and to see the image through them.
constexpr double kUsualOpacity = 0.4;

/// An image, and what is laid over it.
struct Layers {
    Rendition image;
    std::optional<Rendition> overlay; ///< Ids or a mask, at any size of their own. Their outlines are drawn in full.
    double opacity = kUsualOpacity;
    std::optional<Rect> overlaid;       ///< The top left part of the image that the overlay covers, if not all.
    std::vector<std::string> instances; ///< What each id from 1 on is, if the overlay holds instances.
    std::vector<Figure> figures;
};

/// The image of an item with its boxes, keypoints and masks.
[[nodiscard]] Layers annotated(Rendition image, const Inspection& inspection, Index item);

struct LegendEntry {
    std::string title;
    Colour colour = 0;
    double share = 0; ///< Of the image.
};

/// The ids that a label map or an overlay shows, the largest first. It takes a fixed sample, so specks may be missed.
[[nodiscard]] std::vector<LegendEntry> legendOf(const Layers& layers, const ClassNames* names);
/// The class of the label and of the smallest box at a pixel of the image; empty if there is none.
[[nodiscard]] std::string classesAt(const Layers& layers, Index x, Index y, const ClassNames* names);
/// The class and the file name of an item, as far as they are known.
[[nodiscard]] std::string itemTitle(const Annotations& annotations, Index item);

/// A label map's item as an overlay. For a stack of maps with no channel axis, `item` picks the map.
[[nodiscard]] Rendition labelOverlay(const Inspection& labels, Index item);
/// Tints whatever the mask does not mark as `real`.
[[nodiscard]] Rendition maskOverlay(const Tensor& alignedMask, double real, const Axes& axes, Index item);

} // namespace ti
