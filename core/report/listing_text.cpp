#include "core/report/listing_text.hpp"

#include "core/base/number_text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace ti {

std::string entriesText(const Source& source) {
    constexpr std::size_t kWidestColumn = 60;
    const auto label = [](const Entry& entry) { return entry.name.empty() ? "(unnamed)" : entry.name; };
    const std::size_t width = std::min(
        label(std::ranges::max(source.entries(), {}, [&](const Entry& entry) { return label(entry).size(); })).size(),
        kWidestColumn);
    std::string text;
    for (const Entry& entry : source.entries()) {
        const std::string facts = fmt::format("{:<9} {}{}", nameOf(entry.dtype), shapeText(entry.shape),
                                              entry.device ? "  " + *entry.device : "");
        text += fmt::format("{:<{}}  {}\n", label(entry), width,
                            entry.problem.empty() ? facts : "unreadable: " + entry.problem);
    }
    const std::vector<DumpSpec>& readings = source.dumpReadings();
    for (std::size_t at = 1; at < readings.size(); ++at)
        text += fmt::format("{:<{}}  {}\n", "or", width, readings[at].description());
    return text;
}

} // namespace ti
