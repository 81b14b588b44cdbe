#include "core/base/english.hpp"
#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/base/number_text.hpp"
#include "core/base/strings.hpp"
#include "core/io/images/tiff/tiff_series.hpp"

#include <pugixml.hpp>

#include <algorithm>

namespace ti {
namespace {

/// The children with this name, ignoring any namespace prefix.
std::vector<pugi::xml_node> childrenNamed(pugi::xml_node parent, std::string_view name) {
    std::vector<pugi::xml_node> found;
    for (const pugi::xml_node child : parent.children())
        if (const std::string_view full = child.name(); full.substr(full.find(':') + 1) == name)
            found.push_back(child);
    return found;
}

Index omeNumber(pugi::xml_node node, const std::string& name, Index fallback) {
    const pugi::xml_attribute attribute = node.attribute(name.c_str());
    const Index value = attribute.empty() ? fallback : parseInteger(trimmed(attribute.value())).value_or(-1);
    if (value < 0)
        reject("has no valid {}", name);
    return value;
}

class OmeReader {
public:
    OmeReader(std::span<const ListedPage> pages, std::string_view uuid) : m_pages(pages), m_uuid(uuid) {}

    TiffSeries read(pugi::xml_node pixels, const std::vector<pugi::xml_node>& runs) {
        for (const pugi::xml_node run : runs)
            requireOwnFile(run);
        const TiffPage& page = layoutOfPage(m_pages, omeNumber(runs.front(), "IFD", 0));
        if (omeNumber(pixels, "SizeX", -1) != page.width || omeNumber(pixels, "SizeY", -1) != page.height)
            reject("gives another size than the {} by {} of the pages", page.width, page.height);

        TiffSeries series{.metadataFormat = "OME-XML"};
        const std::string letters = outerAxesOf(pixels);
        Shape sizes;
        for (const char letter : letters) {
            const Index size = omeNumber(pixels, std::string("Size") + letter, 1);
            // SizeC counts each sample of an RGB page.
            sizes.push_back(letter == 'C' ? std::max<Index>(size / page.channels, 1) : size);
            series.addAxis(letter, sizes.back());
        }
        series.addAxesOf(page);
        series.pages = pagesOfPlanes(runs, letters, sizes);
        return series;
    }

private:
    /// The letters Z, C and T, the slowest axis first.
    static std::string outerAxesOf(pugi::xml_node pixels) {
        const std::string_view order = pixels.attribute("DimensionOrder").value();
        if (!order.starts_with("XY") || !std::ranges::is_permutation(order, std::string_view("XYZCT")))
            reject("has no valid DimensionOrder");
        return {order.rbegin(), order.rend() - 2};
    }

    void requireOwnFile(pugi::xml_node run) {
        for (const pugi::xml_node file : childrenNamed(run, "UUID")) {
            const std::string_view uuid = trimmed(file.child_value());
            if (m_uuid.empty())
                m_uuid = uuid;
            if (uuid != m_uuid)
                reject("keeps planes in other files");
        }
    }

    /// Each `TiffData` element maps a run of pages to a run of planes.
    std::vector<Index> pagesOfPlanes(const std::vector<pugi::xml_node>& runs, std::string_view letters,
                                     const Shape& sizes) {
        const Index planes = elementCount(sizes);
        if (planes == 0 || planes > std::ssize(m_pages))
            reject("gives {}, and the file has {}", counted(planes, "plane"), counted(std::ssize(m_pages), "page"));
        std::vector<Index> pages(planes, -1);
        for (const pugi::xml_node run : runs) {
            Index plane = 0;
            for (std::size_t axis = 0; axis < sizes.size(); ++axis) {
                const Index first = omeNumber(run, std::string("First") + letters[axis], 0);
                if (first >= sizes[axis])
                    reject("places a page outside its axes");
                plane = plane * sizes[axis] + first;
            }
            const Index firstPage = std::min<Index>(omeNumber(run, "IFD", 0), std::ssize(m_pages));
            const Index byDefault = run.attribute("IFD").empty() ? planes : 1;
            const Index stated = omeNumber(run, "PlaneCount", omeNumber(run, "NumPlanes", byDefault));
            const Index count = std::min(stated, planes - plane);
            m_planesPlaced += count;
            if (m_planesPlaced > limits::kEntries)
                reject("places more than the limit of {} planes", limits::kEntries);
            for (Index at = 0; at < count; ++at)
                pages[plane + at] = firstPage + at;
        }
        if (const Index missing = std::ranges::count(pages, -1); missing > 0)
            reject("has no page for {} of its {}", missing, counted(planes, "plane"));
        return pages;
    }

    std::span<const ListedPage> m_pages;
    std::string_view m_uuid;
    Index m_planesPlaced = 0;
};

} // namespace

std::vector<TiffSeries> omeSeries(std::span<const ListedPage> pages) {
    const std::string_view text = trimmed(pages.front().description);
    if (!text.starts_with('<') || text.find("OME") == std::string_view::npos)
        return {};
    pugi::xml_document document;
    const bool parsed = document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
    const std::vector<pugi::xml_node> roots = childrenNamed(document, "OME");
    if (roots.empty())
        return {};
    if (!parsed)
        reject("is damaged OME-XML");
    OmeReader reader(pages, roots.front().attribute("UUID").value());
    std::vector<TiffSeries> found;
    for (const pugi::xml_node image : childrenNamed(roots.front(), "Image"))
        for (const pugi::xml_node pixels : childrenNamed(image, "Pixels"))
            if (const std::vector<pugi::xml_node> runs = childrenNamed(pixels, "TiffData"); !runs.empty())
                found.push_back(reader.read(pixels, runs));
    return found;
}

} // namespace ti
