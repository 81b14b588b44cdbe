#pragma once

#include "core/meaning/targets/box_reading.hpp"
#include "core/tensor/tensor.hpp"

namespace ti {

/// How the rows of a table of boxes are laid out.
struct BoxColumns {
    /// In rows of five numbers, the column with the class id: the first, as in YOLO, or the last.
    std::optional<Index> classColumn;
    /// A list needs no padding, so a row of zeros in one of its tables is an empty box.
    bool padsWithZeros = true;
};

/// The boxes of one entry, or of the matching members of a list. Each vector has an element for each image.
struct BoxSet {
    std::vector<std::string> keys;
    std::vector<BoxesOfImage> images;
    std::vector<std::vector<Index>> rows;    ///< Each box's row among those of its image, padding included.
    std::vector<std::vector<Index>> classes; ///< Each box's class; empty if they are not known.
    BoxReading reading;
    bool named = false;          ///< Whether the entry is named as boxes. If not, that is only a guess.
    bool hasFourColumns = false; ///< Whether the entry has only the four box columns, so that code for boxes suits it.
    std::optional<double> padding; ///< The value that fills padding rows, if it is not 0.

    /// Appends an image with the boxes in `table`, leaving out padding and the rows that hold NaN or Inf.
    void add(std::string key, std::span<const double> table, Sides image, BoxColumns columns = {});

    [[nodiscard]] Corners cornersOf(Index item, Index box) const {
        return Corners::of(images[item].boxes[box], reading.format, images[item].image);
    }
};

} // namespace ti
