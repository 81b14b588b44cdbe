#include "core/io/images/tiff/tiff_series.hpp"

#include "core/base/english.hpp"
#include "core/base/error.hpp"
#include "core/base/number_text.hpp"

namespace ti {
namespace {

/// Whether `shape` ends in `ending`, ignoring axes of size 1. Equal element counts are not enough, because a tool that
/// rotates or crops pages keeps their description.
bool endsIn(Shape shape, Shape ending) {
    std::erase(shape, 1);
    std::erase(ending, 1);
    return ending.size() <= shape.size() && std::equal(ending.rbegin(), ending.rend(), shape.rbegin());
}

} // namespace

const TiffPage& layoutOfPage(std::span<const ListedPage> pages, Index number) {
    if (number >= std::ssize(pages))
        reject("needs more than the file's {}", counted(std::ssize(pages), "page"));
    const std::optional<TiffPage>& layout = pages[number].layout;
    if (!layout)
        reject("needs page {}, which cannot be read", number);
    return *layout;
}

void TiffSeries::addAxis(char letter, Index size) {
    if (size == 1)
        return;
    axes += letter;
    shape.push_back(size);
}

void TiffSeries::addAxesOf(const TiffPage& page) {
    addAxis('S', page.planar ? page.channels : 1);
    axes += "YX";
    shape.insert(shape.end(), {page.height, page.width});
    addAxis('S', page.planar ? 1 : page.channels);
}

void TiffSeries::takePages(std::span<const ListedPage> listed, Index first) {
    const Shape ofPage = layoutOfPage(listed, first).storedShape();
    const Index elements = elementCount(shape);
    if (elements == 0 || !endsIn(shape, ofPage))
        reject("gives the shape {}, which pages of {} cannot make", shapeText(shape), shapeText(ofPage));
    const Index count = contiguous ? 1 : elements / elementCount(ofPage);
    if (count > std::ssize(listed) - first)
        reject("needs {} for the shape {}, and the file has {}", counted(count, "page"), shapeText(shape),
               std::ssize(listed) - first);
    for (Index number = first; number < first + count; ++number)
        pages.push_back(number);
}

std::vector<TiffSeries> describedSeries(std::span<const ListedPage> pages) {
    for (const auto describe : {omeSeries, imageJSeries, tifffileSeries}) {
        std::vector<TiffSeries> found = describe(pages);
        for (const TiffSeries& series : found)
            for (const Index number : series.pages)
                if (layoutOfPage(pages, number) != layoutOfPage(pages, series.pages.front()))
                    reject("joins pages {} and {}, which differ in size or type", series.pages.front(), number);
        if (!found.empty())
            return found;
    }
    return {};
}

} // namespace ti
