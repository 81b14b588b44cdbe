#pragma once

#include "core/io/images/tiff/tiff_page.hpp"

namespace ti {

/// A page as it was listed.
struct ListedPage {
    std::optional<TiffPage> layout; ///< Empty if it cannot be decoded.
    std::string description;
    std::uint64_t directory = 0;
};

/// Pages that a description joins into one tensor.
struct TiffSeries {
    std::string_view describer;
    Shape shape;
    std::string axes;         ///< A letter for each axis, if the description names them.
    std::vector<Index> pages; ///< In C order. All have the same layout.
    bool contiguous = false;  ///< Only the first page has a directory, and the data of the others follow its own.

    /// Leaves out an axis of size 1.
    void addAxis(char letter, Index size);
    void addAxesOf(const TiffPage& page);
    /// Takes as many pages from `first` on as the shape needs.
    void takePages(std::span<const ListedPage> listed, Index first);
};

/// The series that tifffile, ImageJ or OME-XML describes; none for plain pages. These functions reject a description
/// that does not fit the pages, with a cause that reads on from "its description".
[[nodiscard]] std::vector<TiffSeries> describedSeries(std::span<const ListedPage> pages);

[[nodiscard]] std::vector<TiffSeries> tifffileSeries(std::span<const ListedPage> pages);
[[nodiscard]] std::vector<TiffSeries> imageJSeries(std::span<const ListedPage> pages);
[[nodiscard]] std::vector<TiffSeries> omeSeries(std::span<const ListedPage> pages);

/// Rejects a page that is absent or cannot be decoded.
[[nodiscard]] const TiffPage& layoutOfPage(std::span<const ListedPage> pages, Index number);

} // namespace ti
