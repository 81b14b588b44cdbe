#include "core/base/error.hpp"
#include "core/base/limits.hpp"
#include "core/base/number_text.hpp"
#include "core/base/printable.hpp"
#include "core/base/strings.hpp"
#include "core/io/images/tiff/tiff_series.hpp"
#include "core/io/json_text.hpp"

#include <nlohmann/json.hpp>

namespace ti {
namespace {

/// Parses `{"shape": [2, 48, 64]}`, or the older `shape=(2, 48, 64)`.
std::optional<TiffSeries> shapedSeries(std::string_view description) {
    TiffSeries series{.metadataFormat = "tifffile"};
    if (constexpr std::string_view kOldForm = "shape=("; description.starts_with(kOldForm)) {
        for (const std::string& size : split(description.substr(kOldForm.size()), ", )L"))
            series.shape.push_back(parseInteger(size).value_or(0));
        return series;
    }
    if (!description.starts_with('{') || description.find("\"shape\"") == std::string_view::npos)
        return std::nullopt;
    requireJsonWithinLimits(description);
    // Python writes NaN and Infinity, which are not valid JSON. No field that is read here can hold them, so they are
    // overwritten with digits.
    std::string text(description);
    for (const std::string_view word : {"NaN", "Infinity"})
        for (std::size_t at = text.find(word); at != std::string::npos; at = text.find(word, at))
            text.replace(at, word.size(), word.size(), '1');
    const auto json = nlohmann::json::parse(text, nullptr, false);
    if (!json.contains("shape") || !json["shape"].is_array())
        return std::nullopt;
    for (const nlohmann::json& size : json["shape"])
        series.shape.push_back(size.is_number_integer() ? size.get<Index>() : 0);
    if (json.contains("axes") && json["axes"].is_string())
        series.axes = printable(json["axes"].get<std::string>().substr(0, limits::kRank));
    series.contiguous = json.contains("truncated") && json["truncated"] == true;
    return series;
}

} // namespace

std::vector<TiffSeries> tifffileSeries(std::span<const ListedPage> pages) {
    std::vector<TiffSeries> found;
    for (Index first = 0; first < std::ssize(pages);) {
        std::optional<TiffSeries> series = shapedSeries(pages[first].description);
        if (!series) {
            ++first;
            continue;
        }
        series->takePages(pages, first);
        first += std::ssize(series->pages);
        found.push_back(std::move(*series));
    }
    return found;
}

} // namespace ti
