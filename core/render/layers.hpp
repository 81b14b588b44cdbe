#pragma once

#include "core/render/rendition.hpp"

namespace ti {

/// A vector shape that is drawn over an image, at whatever size the image is shown.
struct Figure {
    enum class Type : std::uint8_t {
        Box,
        Point, ///< At the left and top of `place`.
        Line,  ///< From the left and top of `place` to its right and bottom.
    };

    Type type = Type::Box;
    Corners place; ///< In the image's pixels.
    Colour colour = 0;
    std::string label;
    std::optional<double> score; ///< Of a detection.
};

/// At this opacity the overlay's colours can be told apart, and the image still shows through.
constexpr double kUsualOpacity = 0.4;

/// An image, and what is laid over it.
struct Layers {
    Rendition image;
    std::optional<Rendition> overlay; ///< A label map or a mask, of any size. Its outlines are drawn opaque.
    double opacity = kUsualOpacity;
    std::optional<Rect> overlaid;       ///< The top left part of the image that the overlay covers, if not all.
    std::vector<std::string> instances; ///< The titles of the ids from 1 on, if the overlay holds instances.
    std::vector<Figure> figures;
};

/// Among boxes, class 0 is an object like any other, so it does not get the background's black.
[[nodiscard]] Colour objectColour(Index id);
void addBox(Layers& layers, const Corners& box, Colour colour, const std::string& label = "");
/// The image of an item with its boxes, keypoints and masks.
[[nodiscard]] Layers annotated(Rendition image, const Inspection& inspection, Index item);

struct LegendEntry {
    std::string title;
    Colour colour = 0;
    double share = 0; ///< The share of the image that the id covers.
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
