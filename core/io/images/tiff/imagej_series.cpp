#include "core/base/english.hpp"
#include "core/base/error.hpp"
#include "core/base/number_text.hpp"
#include "core/base/strings.hpp"
#include "core/io/images/tiff/tiff_series.hpp"

#include <algorithm>
#include <map>

namespace ti {
namespace {

/// The `key=value` lines of an ImageJ description.
class ImageJFields {
public:
    explicit ImageJFields(std::string_view description) {
        for (const std::string& line : split(description, "\r\n"))
            if (const std::size_t equals = line.find('='); equals != std::string::npos)
                m_values.emplace(line.substr(0, equals), trimmed(std::string_view(line).substr(equals + 1)));
    }

    [[nodiscard]] Index count(const std::string& key, Index fallback) const {
        const Index value = m_values.contains(key) ? parseInteger(m_values.at(key)).value_or(0) : fallback;
        if (value < 1)
            reject("has no valid number of {}", key);
        return value;
    }

    /// The letters C, Z and T, the slowest axis first.
    [[nodiscard]] std::string order() const {
        const std::string fastestFirst = m_values.contains("order") ? lowered(m_values.at("order")) : "";
        if (!std::ranges::is_permutation(fastestFirst, std::string_view("czt")))
            return "TZC";
        std::string letters;
        for (const char letter : fastestFirst)
            letters.insert(0, capitalized({letter}));
        return letters;
    }

private:
    std::map<std::string, std::string> m_values;
};

} // namespace

std::vector<TiffSeries> imageJSeries(std::span<const ListedPage> pages) {
    const std::string& description = pages.front().description;
    if (!description.starts_with("ImageJ=") && !description.starts_with("SCIFIO="))
        return {};
    const ImageJFields fields(description);
    const TiffPage& page = layoutOfPage(pages, 0);
    Index images = fields.count("images", std::ssize(pages));
    std::map<char, Index> sizes{
        {'T', fields.count("frames", 1)}, {'Z', fields.count("slices", 1)}, {'C', fields.count("channels", 1)}};
    const auto planes = [&] { return elementCount({sizes['T'], sizes['Z'], sizes['C']}); };
    // Bio-Formats counts the samples of a page as channels, and sometimes as images too.
    if (page.channels > 1 && sizes['C'] == page.channels && planes() == std::ssize(pages) * page.channels) {
        sizes['C'] = 1;
        images = std::ssize(pages);
    }
    if (images % planes() != 0)
        reject("gives {}, and axes that need {}", counted(images, "image"), planes());

    // For a file over 4 GB, ImageJ writes only the first directory.
    TiffSeries series{.metadataFormat = "ImageJ", .contiguous = pages.size() == 1 && images > 1};
    series.addAxis('I', images / planes());
    for (const char letter : fields.order())
        series.addAxis(letter, sizes[letter]);
    series.addAxesOf(page);
    series.takePages(pages, 0);
    return {series};
}

} // namespace ti
