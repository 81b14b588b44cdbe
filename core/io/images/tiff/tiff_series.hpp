#pragma once

#include "core/io/images/tiff/tiff_page.hpp"

namespace ti {

/// What listing the file found out about one page.
struct ListedPage {
    std::optional<TiffPage> layout; ///< Empty if the page cannot be decoded.
    std::string description;
    std::uint64_t directory = 0;
};

/// Pages that the ImageDescription tag joins into one tensor.
struct TiffSeries {
    std::string_view metadataFormat;
    Shape shape;
    std::string axes;         ///< A letter for each axis, if the description names them.
    std::vector<Index> pages; ///< The page numbers in C order. All these pages have the same layout.
    bool contiguous = false;  ///< Only the first page has a directory, and the other pages' data follows its data.

    /// Appends an axis, unless its size is 1.
    void addAxis(char letter, Index size);
    void addAxesOf(const TiffPage& page);
    /// Adds as many pages as the shape needs, starting at `first`.
    void takePages(std::span<const ListedPage> listed, Index first);
};

/// The series that tifffile, ImageJ or OME-XML metadata describe. Plain pages give none. These functions reject a
/// description that does not fit the pages, with a message that completes the sentence "The TIFF's description ...".
[[nodiscard]] std::vector<TiffSeries> describedSeries(std::span<const ListedPage> pages);

[[nodiscard]] std::vector<TiffSeries> tifffileSeries(std::span<const ListedPage> pages);
[[nodiscard]] std::vector<TiffSeries> imageJSeries(std::span<const ListedPage> pages);
[[nodiscard]] std::vector<TiffSeries> omeSeries(std::span<const ListedPage> pages);

/// Rejects a page that is absent or cannot be decoded.
[[nodiscard]] const TiffPage& layoutOfPage(std::span<const ListedPage> pages, Index number);

} // namespace ti
