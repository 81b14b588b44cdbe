#pragma once

#include "core/dataset/checks/stored_image.hpp"
#include "core/dataset/dataset.hpp"

namespace ti {

struct MaskFacts {
    ImageStorage storage;
    /// The ids that it shows. In a mask of colours, an id is a colour as 0xRRGGBB. Empty for a matte or a depth map.
    std::vector<std::int32_t> ids;
    bool hasColours = false;
    bool isJpeg = false;
    bool isSoft = false; ///< It is black and white, with edges between the two. Its ids are then 0 and 255.

    /// Nothing for a mask that is not an image of 8 or 16 bits.
    [[nodiscard]] static std::optional<MaskFacts> of(const Tensor& mask);
};

/// The classes of a dataset's masks.
struct MaskClasses {
    std::vector<std::vector<std::int32_t>> ofItem;
    ClassNames names; ///< Only for masks of colours, which are numbered in the order of their colours.

    /// `masks` has an element for each item. The masks that have lost their ids are reported, and left out.
    [[nodiscard]] static MaskClasses of(const Dataset& dataset, std::vector<std::optional<MaskFacts>> masks,
                                        DefectLog& log);
};

} // namespace ti
